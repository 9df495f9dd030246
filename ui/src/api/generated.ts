// Made from the Rust types by ./scripts/generate. Do not edit.

export type Archive = { to: string,
/**
 * Adds the run's start to the name: `orders_20270102T093000Z.csv`.
 */
timestamp?: boolean,
/**
 * Replaces a file of the same name. Otherwise both are kept.
 */
overwrite?: boolean, };

/**
 * A trigger, the steps that it starts, and the steps for when they fail.
 */
export type Automation = { name: string, description?: string, tags?: Array<string>,
/**
 * False pauses it. Left out, a new automation is on, and one that was paused by hand stays paused.
 */
enabled?: boolean | null,
/**
 * By default, the machine's zone when first saved.
 */
zone?: string | null,
/**
 * Where a path that names no location is, when there is no file or folder to tell.
 */
location?: string | null,
/**
 * The values of `params.*`, which a run by hand can replace.
 */
params?: { [key in string]: string }, trigger: Trigger, steps: Array<Step>,
/**
 * Runs once when the run has failed.
 */
on_error?: Array<Step>, };

export type AutomationState = "active" | "paused" | "auto_paused" | "finished";

export type AutomationSummary = { id: number, name: string, description: string, tags: Array<string>, state: AutomationState,
/**
 * In words.
 */
trigger: string,
/**
 * The folder that it watches.
 */
folder: string | null, next_run: string | null, last_checked: string | null, problem: string | null,
/**
 * Newest first.
 */
recent: Array<RunTick>, };

/**
 * The kind of a failure, for callers that act on it.
 */
export type Code = "refused" | "missing" | "exists" | "changed" | "denied" | "unsupported" | "unreachable" | "host_key" | "login" | "unreadable" | "expression" | "rejected" | "stopping" | "halted" | "store" | "failed";

/**
 * Copies a file or a folder, within a location or to another.
 */
export type CopyStep = { source?: string, to: string, if_exists?: IfExists, };

/**
 * Deletes a file, or a folder with all that is in it. Succeeds when it is already gone.
 */
export type DeleteStep = { source?: string, };

export type Event = { "type": "changed" };

export type FailedLine = { line: number, error: string,
/**
 * JSON in text, so that every digit of a number is shown.
 */
record: string, };

export type Failure = { code: Code,
/**
 * The field at fault, such as `automations[0].trigger.folder`.
 */
field: string | null, message: string,
/**
 * Whether the same call may work later.
 */
retry: boolean, };

/**
 * Fires once for each version of each file in a folder.
 */
export type FileTrigger = { folder: string,
/**
 * In any letter case. By default, all.
 */
extensions?: Array<string>, poll: string,
/**
 * How long a file's size and time must hold still before it runs.
 */
settle: string,
/**
 * Runs at once. With 1, files run oldest first.
 */
concurrency?: number,
/**
 * Where the file goes after its run has succeeded.
 */
archive?: Archive | null,
/**
 * Where the file goes after its run has failed. Otherwise it stays, and does not run again until it changes.
 */
failed_to?: string | null, read?: ReadOptions | null, };

export type Format = "csv";

/**
 * What happens when a different file already has the name.
 */
export type IfExists = "fail" | "overwrite" | "keep_both" | "skip";

/**
 * Runs one list of steps or the other.
 */
export type IfStep = { condition: string, then?: Array<Step>, else?: Array<Step>, };

export type LineCounts = { total: number, succeeded: number, failed: number, };

/**
 * A folder on this machine, or on a mounted share.
 */
export type LocalLocation = {
/**
 * The folder's full path. Nothing outside it is read or written.
 */
root: string, };

/**
 * A named place with files.
 */
export type Location = { "type": "local" } & LocalLocation | { "type": "sftp" } & SftpLocation;

/**
 * Fires only by Run now.
 */
export type ManualTrigger = {
/**
 * How to read the file that a run is given.
 */
read?: ReadOptions | null, };

export type Mode = "whole" | "per_line";

/**
 * Moves a file or a folder. The source goes only once the target is whole and durable.
 */
export type MoveStep = { source?: string, to: string, if_exists?: IfExists, };

export type Polled = {
/**
 * How many of its runs failed meanwhile.
 */
failed: number, last_error: string | null, state: AutomationState, };

/**
 * How a file becomes records.
 */
export type ReadOptions = {
/**
 * By default, the file's extension decides.
 */
format: Format | null, mode: Mode,
/**
 * How many lines are in flight at once. With 1, they run in file order.
 */
concurrency: number | null,
/**
 * By default, the one that the file uses.
 */
delimiter: string | null,
/**
 * By default, the one that the file uses.
 */
encoding: string | null,
/**
 * Whether spaces around column names are dropped.
 */
trim: boolean, skip_empty_lines: boolean,
/**
 * Lines to drop before the header. By default, a title or notes are found and dropped.
 */
skip_lines: number | null,
/**
 * Rows to drop at the end, such as a total.
 */
skip_last: number | null,
/**
 * Column names, in place of the file's own.
 */
headers: Array<string>,
/**
 * False when the first row is a record too.
 */
header_row: boolean, };

export type Run = { id: number, automation: string, status: RunStatus, started_by: StartedBy, file: string | null, size: number | null, queued_at: string, started_at: string | null, finished_at: string | null,
/**
 * Why it failed, or was skipped.
 */
error: string | null,
/**
 * All 0 unless the file is read line by line.
 */
lines: LineCounts,
/**
 * Where `archive` or `failed_to` put the file.
 */
moved_to: string | null, steps: Array<StepReport>, };

export type RunDetail = {
/**
 * The first 100.
 */
failed_lines: Array<FailedLine>, id: number, automation: string, status: RunStatus, started_by: StartedBy, file: string | null, size: number | null, queued_at: string, started_at: string | null, finished_at: string | null,
/**
 * Why it failed, or was skipped.
 */
error: string | null,
/**
 * All 0 unless the file is read line by line.
 */
lines: LineCounts,
/**
 * Where `archive` or `failed_to` put the file.
 */
moved_to: string | null, steps: Array<StepReport>, };

export type RunStatus = "queued" | "running" | "waiting" | "succeeded" | "failed" | "halted" | "skipped" | "missed";

export type RunTick = { id: number, status: RunStatus, };

/**
 * A password, key or token. It cannot be printed or serialized by accident.
 */
export type Secret = string;

/**
 * A secret in the vault, by name, or the secret itself, which saving moves into the vault.
 */
export type SecretField = { secret: string, } | Secret;

/**
 * A folder on an SFTP server.
 */
export type SftpLocation = { host: string, port: number, user: string, password?: SecretField | null,
/**
 * The text of the key file.
 */
private_key?: SecretField | null, passphrase?: SecretField | null,
/**
 * The server's fingerprint, as `SHA256:...`. No credential is sent to a server with another key.
 */
host_key?: string | null,
/**
 * The folder on the server that paths start from. `.` is the user's home.
 */
root: string, };

export type SourceFile = {
/**
 * To hand to `start_run`.
 */
path: string, name: string, size: number, modified: string | null, };

export type Stage = "reach" | "identity" | "login" | "list";

export type StartedBy = "trigger" | "manual" | "rerun";

export type Step = {
/**
 * The name of its result, `steps.<id>`. Saving makes one from the type if there is none.
 */
id?: string,
/**
 * A label for people.
 */
name?: string | null, enabled?: boolean,
/**
 * Whether the run goes on when this step fails.
 */
allow_failure?: boolean, } & ({ "type": "copy" } & CopyStep | { "type": "move" } & MoveStep | { "type": "delete" } & DeleteStep | { "type": "webhook" } & WebhookStep | { "type": "if" } & IfStep);

export type StepReport = { id: string, name: string | null, type: string, status: StepStatus,
/**
 * Its target, else its source, with templates filled in.
 */
path: string | null, error: string | null,
/**
 * JSON in text, cut short if it is long.
 */
result: string | null, on_error: boolean, started_at: string, finished_at: string | null,
/**
 * Set for a step that ran once for each line.
 */
lines: LineCounts | null, };

export type StepStatus = "running" | "succeeded" | "failed" | "skipped";

/**
 * How far a connection got.
 */
export type Trial = {
/**
 * The stages begun. If there is an error, the last one failed.
 */
stages: Array<Stage>,
/**
 * The fingerprint that the server showed.
 */
host_key: string | null, error: Failure | null, };

/**
 * What starts a run.
 */
export type Trigger = { "type": "file" } & FileTrigger | { "type": "manual" } & ManualTrigger;

/**
 * With any error, nothing was saved.
 */
export type Verdict = { errors: Array<Failure>, warnings: Array<string>, locations: Array<string>, automations: Array<string>, };

/**
 * Posts JSON to a URL, signed with the automation's secret.
 */
export type WebhookStep = { url: string,
/**
 * Allows loopback and private addresses, and plain HTTP to them.
 */
local_network?: boolean,
/**
 * The value of the Authorization header.
 */
authorization?: SecretField | null,
/**
 * What to send in place of the envelope that describes the event.
 */
body?: string | null,
/**
 * How often to try again after a timeout, a refused connection, a 429 or a 5xx.
 */
retries?: number, source?: string, };

/**
 * A Filewright workspace file.
 */
export type Workspace = {
/**
 * The format's version: 1.
 */
version: number, locations?: { [key in string]: Location }, automations: Array<Automation>, };

export type Calls = {
apply: { params: { text: string, only_check: boolean, }; answer: Verdict };
export: { params: { name: string | null, }; answer: string };
set_secret: { params: { name: string, value: string, }; answer: null };
list_automations: { params: Record<string, never>; answer: Array<AutomationSummary> };
pause: { params: { name: string, }; answer: null };
resume: { params: { name: string, }; answer: null };
remove: { params: { name: string, }; answer: null };
rotate: { params: { name: string, }; answer: string };
test_location: { params: { name: string, }; answer: Trial };
trust_location: { params: { name: string, host_key: string, }; answer: null };
list_source: { params: { name: string, }; answer: Array<SourceFile> };
poll: { params: { name: string, }; answer: Polled };
start_run: { params: { name: string, file: string | null, params: { [key in string]: string }, }; answer: number };
finish_run: { params: { id: number, }; answer: RunDetail };
list_runs: { params: { automation: string | null,
/**
 * Only runs with a lower id.
 */
before: number | null, limit: number, }; answer: Array<Run> };
list_running: { params: { name: string, }; answer: Array<Run> };
show_run: { params: { id: number, }; answer: RunDetail };
try_example: { params: Record<string, never>; answer: number };
};
