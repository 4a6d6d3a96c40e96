import type { web as en } from '../en/web.js';

export const web: typeof en = {
  serving: 'このアドレスをブラウザーで開いてください。Ctrl+C で終了します。',
  cannotListen: (port, cause) =>
    `ポート ${port} は使用中か、許可されていません（${cause}）。--port で別の番号を指定するか、--port 0 で空きポートを使ってください。`,
};
