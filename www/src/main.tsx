import { render } from 'preact';
import { App } from './app.js';
import './styles/index.css';

const root = document.getElementById('app');
if (root) render(<App />, root);

// The one-file build has no service worker to register, and needs none.
if (!document.querySelector('#core[href^="data:"]')) {
  // Some browsers refuse one in a private window, where the page simply needs the network.
  navigator.serviceWorker?.register('service-worker.js').catch(console.warn);
}
