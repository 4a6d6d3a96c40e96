import type { Failed } from '../baseline/errors.js';
import { failed } from '../mcp/errors.js';
import type { Judge } from './judge.js';
import { type Lister, Refusal, type ToolList } from './lister.js';
import type { Fields } from './message.js';
import type { Reporter } from './reporter.js';
import { Survey } from './survey.js';

/** `refusal` is the server's own error, as JSON text. */
export type Surveyed = { ok: true; survey: Survey } | (Failed & { refusal?: string });

/** What the server offers now, and how much of it is approved. It does one thing at a time. */
export class Inventory {
  private list?: ToolList;
  private survey?: Survey;
  /** The server has announced a change since `list` was asked for. */
  private isStale = false;
  /** A reading that is under way, unless a change was announced after it was ordered. */
  private reading?: Promise<Surveyed>;
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;

  constructor(
    private readonly lister: Lister,
    private readonly judge: Judge,
    private readonly reporter: Reporter,
  ) {}

  /** The latest survey, if nothing has happened that could overturn it. */
  get settled(): Survey | undefined {
    return this.queued === 0 && !this.isStale && this.judge.isCurrent ? this.survey : undefined;
  }

  noteChange(): void {
    this.isStale = true;
    this.reading = undefined;
  }

  /** Asks the server anew. */
  refresh(params: Fields): Promise<Surveyed> {
    const reading = this.inTurn(async () => {
      const surveyed = await this.read(params);
      if (this.reading === reading) this.reading = undefined;
      return surveyed;
    });
    this.reading = reading;
    return reading;
  }

  /** As `refresh`, but a reading that is under way will do. */
  join(params: Fields): Promise<Surveyed> {
    return this.reading ?? this.refresh(params);
  }

  /** If the baseline has changed, judges the same list again. True if other tools pass now. */
  async review(): Promise<boolean> {
    const { list, survey: before } = this;
    if (!list || this.queued > 0 || this.judge.isCurrent) return false;
    await this.inTurn(() => this.judgeList(list));
    const passing = (survey?: Survey) => survey?.ruling.tools.map((found) => !found).join();
    return passing(before) !== passing(this.survey);
  }

  private inTurn(work: () => Promise<Surveyed>): Promise<Surveyed> {
    this.queued++;
    const done = this.queue.then(work).finally(() => this.queued--);
    this.queue = done;
    return done;
  }

  private async read(params: Fields): Promise<Surveyed> {
    this.isStale = false;
    this.list = this.survey = undefined;
    try {
      this.list = await this.lister.read(params);
    } catch (thrown) {
      const failure: Failed = { ...failed(thrown), kind: 'server' };
      this.reporter.unchecked(failure);
      const refusal = thrown instanceof Refusal ? thrown.reply.members.get('error') : undefined;
      return { ...failure, refusal };
    }
    return this.judgeList(this.list);
  }

  private async judgeList(list: ToolList): Promise<Surveyed> {
    this.survey = undefined;
    const ruling = await this.judge.list(list);
    if (!ruling.ok) {
      this.reporter.unchecked(ruling);
      return ruling;
    }
    this.survey = new Survey(list, ruling);
    this.reporter.list(this.survey, this.judge.approveCommand(ruling.digest));
    return { ok: true, survey: this.survey };
  }
}
