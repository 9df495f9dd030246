// Made from the Rust types by ./scripts/generate. Do not edit.

export type Activity = "idle" | "busy" | "paused" | "failed";

/**
 * Fires once for each version of a file that a program announces over HTTP.
 */
export type ApiTrigger = {
/**
 * Its name in URLs. By default, one made from the automation's name when first saved.
 */
slug?: string | null,
/**
 * The file must be in it, at any depth.
 */
folder: string,
/**
 * All must hold.
 */
filter?: Array<Rule>,
/**
 * If false, files that are announced during a run are recorded as skipped.
 */
queue?: boolean, scan?: Scan | null, read?: ReadOptions | null, };

export type ApiVersion = "2026-07-01.atlas" | "2020-01-01";

export type Archive = { to: string,
/**
 * Adds the run's start to the name: `orders_20270102T093000Z.csv`.
 */
timestamp?: boolean,
/**
 * Replaces a file of the same name. Otherwise both are kept.
 */
overwrite?: boolean, };

export type AuditEntry = { id: number, at: string,
/**
 * Such as `automation.updated`, `automation.execution.rerun` or `automation.action.executed`.
 */
action: string,
/**
 * The name of the automation, location or secret.
 */
subject: string, run: number | null, detail: string, };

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

export type AutomationSummary = { id: number, name: string, description: string, tags: Array<string>,
/**
 * With their usual values.
 */
params: Array<[string, string]>, state: AutomationState, trigger_type: string,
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
 * A container in Azure Blob Storage.
 */
export type AzureLocation = {
/**
 * The storage account's name.
 */
account: string, container: string,
/**
 * A URL in place of `https://ACCOUNT.blob.core.windows.net`.
 */
endpoint?: string | null,
/**
 * One of the account's keys.
 */
access_key?: SecretField | null,
/**
 * A shared access signature, in place of `access_key`.
 */
sas_token?: SecretField | null,
/**
 * The folder in the container that paths start from.
 */
root: string,
/**
 * The most requests at once. By default, 32.
 */
connections?: number | null, };

export type BodyType = "json" | "form" | "text" | "file" | "multipart";

/**
 * The kind of a failure, for callers that act on it.
 */
export type Code = "refused" | "missing" | "exists" | "changed" | "denied" | "unsupported" | "full" | "unreachable" | "host_key" | "login" | "unreadable" | "expression" | "rejected" | "stopping" | "halted" | "waiting" | "unknown" | "store" | "failed";

export type ColumnType = "text" | "number" | "boolean" | "date" | "datetime";

/**
 * Runs a program on this machine, in the user's home folder. No shell sees its arguments.
 */
export type CommandStep = {
/**
 * Its full path, or a name on the PATH.
 */
program: string,
/**
 * Each is one argument, whatever it holds.
 */
args?: Array<string>,
/**
 * Further variables for its environment. Unlike arguments, they do not show in the list of processes.
 */
env?: NamedValues,
/**
 * It is then ended, with all that it started. By default, 10m.
 */
timeout?: string | null, };

export type Completion = {
/**
 * The text to insert.
 */
label: string, kind: CompletionKind,
/**
 * Its value in the sample, or a function's parameters.
 */
detail: string, };

export type CompletionKind = "variable" | "function" | "column";

/**
 * Writes records to a file in another format. It streams, at any size.
 */
export type ConvertStep = { source?: string,
/**
 * In place of `source`: a path with a glob, such as `/in/*.csv`. The files are merged by name.
 */
sources?: string | null,
/**
 * In place of `source`: the records themselves.
 */
from?: string | null,
/**
 * One that uses `data` splits the records among files.
 */
to: string,
/**
 * By default, the extension of `to` decides.
 */
format?: OutputFormat | null, read?: ReadOptions,
/**
 * Only the records for which this holds. The record is `data`.
 */
condition?: string | null,
/**
 * What to write for each record, which is `data`. A list gives several.
 */
map?: string | null, output?: OutputOptions,
/**
 * The same as in `output`.
 */
guard_formulas?: boolean,
/**
 * Writes no file when there are no records.
 */
skip_empty?: boolean, if_exists?: IfExists, };

export type ConvertedCrontab = {
/**
 * A workspace file for `apply`, with a paused automation for each job. Their names are all new.
 */
workspace: string,
/**
 * The lines that were left out, and why.
 */
warnings: Array<string>, };

/**
 * Copies a file or a folder, within a location or to another.
 */
export type CopyStep = { source?: string, to: string, if_exists?: IfExists,
/**
 * Adds the file's bytes to the end of the target, and makes that if it is missing.
 */
append?: boolean,
/**
 * Leaves out a file of no bytes.
 */
skip_empty?: boolean, };

/**
 * Makes an empty file, or a folder if the path ends with `/`.
 */
export type CreateStep = { path: string, if_exists?: IfExists, };

/**
 * An empty grid means every value.
 */
export type CronGrids = { minutes: Array<number>, hours: Array<number>, days: Array<number>, last_day: boolean, months: Array<number>,
/**
 * Sunday is 0.
 */
weekdays: Array<number>,
/**
 * A position in the month, from 1 to 5 or 6 for the last, and a weekday.
 */
nth_weekdays: Array<[number, number]>, };

export type CronPreview = { grids: CronGrids, description: string, next: Array<string>,
/**
 * For each time, what a clock change does to it.
 */
notes: Array<string | null>, };

export type DateOrder = "dmy" | "mdy" | "ymd";

export type Decimal = "point" | "comma";

/**
 * Waits. The wait survives a restart.
 */
export type DelayStep = {
/**
 * Up to 7 days.
 */
for: string, };

/**
 * Deletes a file, or a folder with all that is in it. Succeeds when it is already gone.
 */
export type DeleteStep = { source?: string, };

export type Detected = { format: Format | null, encoding: string | null,
/**
 * A tab is `\t`.
 */
delimiter: string | null, header_line: number | null, sheet: string | null, sheets: Array<string>,
/**
 * The file's own columns or keys, which `columns` and `group_by` choose from.
 */
headers: Array<string>, };

export type DraftCheck = {
/**
 * With fields such as `trigger.folder` and `steps[0].then[1].url`.
 */
errors: Array<Failure>,
/**
 * The trigger and each step in words, by field. One that does not parse has none.
 */
sentences: { [key in string]: string }, };

export type DryPass = {
/**
 * What the first step sees. A list in it holds at most 1,000 items.
 */
sample: Sample, steps: Array<DryStep>, };

export type DryReport = { columns: Array<string>,
/**
 * How many the file has, if it is read line by line.
 */
lines: number | null,
/**
 * One for each line that was tried, or one for the run.
 */
passes: Array<DryPass>,
/**
 * Why the run would fail.
 */
error: string | null, on_error: Array<DryStep>,
/**
 * Where `archive` or `failed_to` would put the file.
 */
moved_to: string | null, };

export type DryStep = {
/**
 * It depends on something that only a real run does, such as a webhook's answer. `error` says on what.
 */
is_unknown: boolean,
/**
 * What it would send or write.
 */
detail: string | null,
/**
 * What it sees. `data` is null while it is still that of the pass.
 */
sample: Sample, id: string, name: string | null, type: string, status: StepStatus,
/**
 * Its target, else its source, with templates filled in.
 */
path: string | null,
/**
 * The body that it sent, cut short if it is long.
 */
request: string | null, error: string | null,
/**
 * JSON in text, cut short if it is long.
 */
result: string | null, on_error: boolean, started_at: string, finished_at: string | null,
/**
 * Set for a step that ran once for each line.
 */
lines: LineCounts | null, };

/**
 * Sends a mail.
 */
export type EmailStep = {
/**
 * An `smtp` location.
 */
via: string,
/**
 * One or more addresses, with commas between them.
 */
to: string,
/**
 * By default, the automation's name and what has happened.
 */
subject?: string | null,
/**
 * Plain text. By default, what has happened.
 */
text?: string | null,
/**
 * Whether the source goes with it.
 */
attach?: boolean, source?: string, retries?: number, };

/**
 * Fires once for each attachment of each new mail. Mail is never marked or moved.
 */
export type EmailTrigger = {
/**
 * An `imap` location.
 */
mailbox: string,
/**
 * By default, INBOX.
 */
folder?: string | null,
/**
 * Most servers also tell of new mail at once.
 */
poll?: string,
/**
 * Addresses, or domains as `@example.com`. By default, anyone.
 */
senders?: Array<string>,
/**
 * A mail with no attachment to take starts one run without a file.
 */
allow_no_files?: boolean,
/**
 * In one mail. By default, 5.
 */
max_files?: number | null,
/**
 * Of one attachment. By default, 10 MB.
 */
max_size?: string | null, extensions?: Extensions, scan?: Scan | null, read?: ReadOptions | null, };

export type Endpoint = { is_listening: boolean,
/**
 * While nothing listens, with a port for an example.
 */
url: string,
/**
 * It takes the token from `$TOKEN`.
 */
curl: string, has_token: boolean, };

export type Ends = { "on": string } | { "after": number };

export type Event = { "type": "changed" } | { "type": "notice" } & Notice | { "type": "raise_studio" } | { "type": "lost", message: string, };

export type Existing = "process" | "ignore";

/**
 * A failed run, with `on_error`, when no file came since the last deadline.
 */
export type Expect = {
/**
 * The deadlines, as cron in the automation's zone.
 */
by: string, };

/**
 * In any letter case. With none, every file is taken.
 */
export type Extensions = Array<string>;

/**
 * Fails the run, or the line.
 */
export type FailStep = { message?: string | null, };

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
 * What happened to the run's file.
 */
export type FileEvent = "created" | "deleted" | "downloaded" | "infected";

export type FileListing = { total: number, files: Array<SeenFile>,
/**
 * Why the folder could not be listed. The files are then those of the ledger.
 */
problem: string | null, };

export type FileState = "waiting" | "running" | "done" | "failed" | "passed_over";

export type FileToSend = { "kind": "path", path: string, } | { "kind": "pieces", id: string, name: string, size: number, };

/**
 * Fires once for each version of each file in a folder.
 */
export type FileTrigger = { folder: string,
/**
 * Watches its subfolders too, but for hidden ones.
 */
recursive?: boolean, events?: Array<FileEvent>,
/**
 * All must hold.
 */
filter?: Array<Rule>, extensions?: Extensions, poll?: string,
/**
 * How long a file's size and time must hold still before it runs.
 */
settle?: string,
/**
 * The name of a marker beside the file that it waits for, such as `{{file.name}}.done`.
 */
done_file?: string | null,
/**
 * If false, files that arrive during a run are recorded as skipped.
 */
queue?: boolean, expect?: Expect | null,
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
failed_to?: string | null,
/**
 * What happens to the files that are there at the first look.
 */
existing?: Existing, scan?: Scan | null, read?: ReadOptions | null, };

export type FilterPreview = { total: number, matching: number,
/**
 * Up to 200 that match, and up to 200 that do not.
 */
files: Array<FilteredFile>, };

export type FilteredFile = {
/**
 * Why it is passed over, or null if it matches.
 */
refusal: string | null,
/**
 * With its location. Calls that take a file take this.
 */
path: string,
/**
 * Its path below the watched folder.
 */
name: string, size: number, modified: string | null, };

/**
 * Finds files at any depth, and runs its steps once for each, by name. A pass that fails ends it.
 */
export type FindStep = { root: string,
/**
 * A glob such as `*.csv`, or `/regex/i`, on the path below the root. By default, every file.
 */
match?: string | null, older_than?: string | null,
/**
 * A file that is newer than this must hold still this long, or is passed over.
 */
settle?: string,
/**
 * Takes hidden and temporary names too.
 */
all?: boolean, steps?: Array<Step>, };

export type Finding = { subject: string,
/**
 * `info` if all is well.
 */
level: Level, text: string, advice: string | null, };

export type FolderEntry = { name: string,
/**
 * With its location.
 */
path: string, is_folder: boolean, size: number, modified: string | null, };

/**
 * Runs its steps once for each item, which is `data`. A pass that fails ends it.
 */
export type ForEachStep = {
/**
 * A list, one value, or nothing.
 */
items: string, steps?: Array<Step>, };

export type Format = "csv" | "xls" | "json" | "xml" | "fixed" | "raw";

export type FromYamlAnswer = { value: unknown, };

/**
 * A folder on an FTP or FTPS server.
 */
export type FtpLocation = { host: string,
/**
 * By default 21, or 990 with implicit TLS.
 */
port?: number | null, user: string, password?: SecretField | null, tls?: Tls,
/**
 * The full path of a PEM file with a further authority to trust, or with the server's own certificate.
 */
ca_file?: string | null,
/**
 * The folder on the server that paths start from. `.` is the user's home.
 */
root: string,
/**
 * The most to open. By default, 8.
 */
connections?: number | null,
/**
 * Uploads under the final name, for a server that refuses renames or takes uploads away.
 */
direct_write?: boolean, };

/**
 * A bucket on Google Cloud Storage.
 */
export type GcsLocation = { bucket: string,
/**
 * A URL in place of Google's own.
 */
endpoint?: string | null,
/**
 * The text of a service account's JSON key file.
 */
service_account: SecretField,
/**
 * The folder in the bucket that paths start from.
 */
root: string,
/**
 * The most requests at once. By default, 32.
 */
connections?: number | null, };

export type Hash = "sha256" | "md5";

export type HeldCode = {
/**
 * The automation and the step, or the saved script.
 */
place: string, is_command: boolean, text: string, };

/**
 * What happens when a different file already has the name.
 */
export type IfExists = "fail" | "overwrite" | "keep_both" | "skip";

/**
 * Runs one list of steps or the other.
 */
export type IfStep = { condition: string, then?: Array<Step>, else?: Array<Step>, };

/**
 * A mailbox to read.
 */
export type ImapLocation = { host: string,
/**
 * By default 993 with implicit TLS, and otherwise 143.
 */
port?: number | null, user: string, password?: SecretField | null, oauth2?: MailOAuth2 | null,
/**
 * By default `implicit`, or `explicit` on port 143.
 */
tls?: Tls | null,
/**
 * The full path of a PEM file with a further authority to trust, or with the server's own certificate.
 */
ca_file?: string | null, };

/**
 * An SFTP server of Filewright's own, where partners bring and fetch files.
 */
export type InboxLocation = {
/**
 * The full path of the folder on this machine that holds the users' folders.
 */
root: string, listen: string, users: Array<InboxUser>, };

export type InboxUser = { name: string,
/**
 * As in an OpenSSH `.pub` file. Several go on a line each.
 */
public_key?: string | null,
/**
 * One that is written out is stored as its Argon2 hash.
 */
password?: SecretField | null,
/**
 * All that this user sees. By default, the folder of their name.
 */
folder?: string | null, };

/**
 * Looks at a file. Its result is `exists`, `size`, `modified`, `mime` and `hash`.
 */
export type InspectStep = { source?: string, hash?: Hash | null, };

export type KeptDraft = { key: string, draft: unknown, edited: string, };

export type KeyAlgorithm = "rsa" | "curve25519";

export type KeyFacts = { fingerprint: string,
/**
 * Its first user id.
 */
owner: string, is_private: boolean, created: string,
/**
 * When it can no longer be used.
 */
expires: string | null,
/**
 * Why nothing can be encrypted to it, if so.
 */
problem: string | null, };

export type KeySummary = { name: string,
/**
 * Null for a key that a step names and nobody has imported yet.
 */
facts: KeyFacts | null,
/**
 * It has expired, or will within 30 days.
 */
expires_soon: boolean,
/**
 * The names of automations.
 */
used_by: Array<string>, };

export type Level = "info" | "warning" | "error";

export type LineCounts = { total: number, succeeded: number, failed: number, };

export type LineEnd = "crlf" | "lf";

export type Listener = {
/**
 * Such as `https://127.0.0.1:8443` or `sftp://0.0.0.0:2222`.
 */
url: string,
/**
 * The location, if it is not the HTTP listener.
 */
inbox: string | null, is_loopback: boolean, problem: string | null, };

/**
 * A folder on this machine, or on a mounted share.
 */
export type LocalLocation = {
/**
 * The folder's full path. Nothing outside it is read or written.
 */
root: string, };

/**
 * A named place with files, or a server for mail.
 */
export type Location = { "type": "local" } & LocalLocation | { "type": "sftp" } & SftpLocation | { "type": "ftp" } & FtpLocation | { "type": "s3" } & S3Location | { "type": "gcs" } & GcsLocation | { "type": "azure" } & AzureLocation | { "type": "inbox" } & InboxLocation | { "type": "imap" } & ImapLocation | { "type": "smtp" } & SmtpLocation;

export type LocationSummary = { name: string, location: Location,
/**
 * The names of automations.
 */
used_by: Array<string>, };

export type Log = { lines: Array<LogLine>, is_finished: boolean, };

export type LogLine = { number: number, at: string, level: Level, text: string, };

/**
 * Logs in with a token, as Microsoft 365 and Gmail ask.
 */
export type MailOAuth2 = { token_url: string, client_id: string, client_secret?: SecretField | null,
/**
 * For access in a user's name. Without it, the app logs in as itself.
 */
refresh_token?: SecretField | null, scope?: string | null, };

/**
 * Fires only by Run now.
 */
export type ManualTrigger = {
/**
 * How to read the file that a run is given.
 */
read?: ReadOptions | null, };

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/**
 * What happens to times that passed while the machine was asleep or Filewright was off.
 */
export type Missed = "run_once" | "skip";

/**
 * What is wrong in a template, and where. Places count characters from 0.
 */
export type Mistake = { message: string, start: number, end: number, };

export type Mode = "whole" | "per_line";

export type MonthlyBy = "day" | "weekday" | "last_weekday";

/**
 * Moves a file or a folder. The source goes only once the target is whole and durable.
 */
export type MoveStep = { source?: string, to: string, if_exists?: IfExists, };

/**
 * By name, each a template or a secret.
 */
export type NamedValues = { [key in string]: TextOrSecret };

export type Notice = { kind: NoticeKind, automation: string, run: number, text: string, };

export type NoticeKind = "failed" | "paused" | "message";

/**
 * Shows a desktop notification while the studio is open. The text goes into the run's log either way.
 */
export type NotifyStep = {
/**
 * By default, what has happened.
 */
text?: string | null, };

/**
 * Gets a token from the API's owner, and sends it with each request.
 */
export type OAuth2 = { token_url: string, client_id: string, client_secret: SecretField, scope?: string | null, };

export type OutputFormat = "csv" | "jsonl" | "json" | "xml" | "xlsx";

/**
 * How the file is spelt.
 */
export type OutputOptions = {
/**
 * By default a comma, or a tab in a `.tsv`.
 */
delimiter: string | null,
/**
 * By default, UTF-8. A character that it lacks fails the step.
 */
encoding: string,
/**
 * Starts UTF-8 with a byte order mark, which Excel needs to tell it.
 */
bom: boolean,
/**
 * By default `crlf` in CSV, and `lf` in JSON.
 */
line_end: LineEnd | null, quote: string,
/**
 * Whether a table starts with its columns' names.
 */
header: boolean,
/**
 * For numbers in CSV. By default, a point.
 */
decimal: Decimal | null,
/**
 * Puts `'` before text in CSV that a spreadsheet would run. False is for files that only programs read.
 */
guard_formulas: boolean,
/**
 * A workbook's sheet. By default, `Sheet1`.
 */
sheet: string | null,
/**
 * The XML element around all records. By default, `records`.
 */
root: string | null,
/**
 * The XML element of each record. By default, `record`.
 */
record: string | null, };

/**
 * What happens when a run is still going, or waiting, at the next time.
 */
export type Overlap = "skip" | "allow" | "replace";

export type Overview = { activity: Activity,
/**
 * Each one's name, and whether it watches a folder. Those that need a file to be chosen are left out.
 */
runnable: Array<[string, boolean]>, latest: Array<Run>, };

export type PackFormat = "zip" | "gzip";

/**
 * Follows an answer to its next pages, and gives all their items as the body. Each expression sees a body as `page`.
 */
export type Pages = {
/**
 * The next URL, which may be relative. Nothing ends it.
 */
next: string,
/**
 * By default, the page itself.
 */
items?: string | null,
/**
 * More pages than this are a failure. By default, 100.
 */
max?: number | null, };

/**
 * What only some ways of arriving tell.
 */
export type Particulars = {
/**
 * The user of an inbox.
 */
partner?: string,
/**
 * A mail's sender, as a bare address.
 */
from?: string, subject?: string, virus?: string, };

/**
 * Decrypts a PGP message. Nothing is published unless its checks pass, and the source stays.
 */
export type PgpDecryptStep = { source?: string,
/**
 * A private key, by its name in the Library.
 */
key: string,
/**
 * By default beside the source, without its `.pgp`, `.gpg` or `.asc`.
 */
to?: string | null,
/**
 * The sender's key. A message without its good signature fails.
 */
verify_with?: string | null,
/**
 * Takes a message that has no integrity check, as very old tools make.
 */
allow_unprotected?: boolean, if_exists?: IfExists, };

/**
 * Encrypts a file to a PGP key. The source stays.
 */
export type PgpEncryptStep = { source?: string,
/**
 * The recipient's, by its name in the Library.
 */
key: string,
/**
 * By default beside the source, with `.pgp` added.
 */
to?: string | null,
/**
 * Text that is safe to paste or mail. Binary is a quarter smaller.
 */
armor?: boolean,
/**
 * A private key of your own.
 */
sign_with?: string | null,
/**
 * Makes text much smaller, and the step slower.
 */
compress?: boolean, if_exists?: IfExists, };

export type Planned = { automation: string,
/**
 * The first 48.
 */
times: Array<string>, has_more: boolean, };

export type Polled = {
/**
 * How many of its runs failed meanwhile.
 */
failed: number, last_error: string | null, state: AutomationState, };

/**
 * A message to a channel that one URL stands for.
 */
export type Posting = {
/**
 * That of the channel's webhook.
 */
url: SecretField,
/**
 * By default, what has happened.
 */
text?: string | null, source?: string, retries?: number,
/**
 * Allows loopback and private addresses, and plain HTTP to them.
 */
local_network?: boolean, };

export type Preview = { detected: Detected, columns: Array<string>,
/**
 * The first 100, and then up to 100 later ones that have a problem.
 */
rows: Array<PreviewRow>,
/**
 * How many records were seen.
 */
count: number,
/**
 * Whether that was all of the file.
 */
is_whole: boolean,
/**
 * Why the file would fail. The rows are those before it, or are read without the option that fails.
 */
problem: string | null, };

export type PreviewRow = {
/**
 * Its number among the records, from 1.
 */
number: number,
/**
 * The file's own line, in a table.
 */
line: number | null,
/**
 * Text as it is, anything else as JSON, and null where the value is null or absent.
 */
cells: Array<string | null>, problem: string | null, };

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
 * The pause between lines.
 */
interval: string | null,
/**
 * Hands the records on this many at a time. Each line is `{number, rows}`.
 */
batch: number | null,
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
 * Lines to drop first. By default, a title or notes above a header are found and dropped.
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
header_row: boolean,
/**
 * One record `{key, rows}` for each value of this column.
 */
group_by: string | null,
/**
 * By name. By default, a workbook's first visible one.
 */
sheet: string | null,
/**
 * Where the records are in JSON or XML.
 */
extract: string | null, xml: XmlMode,
/**
 * XML elements that are lists even when single.
 */
lists: Array<string>,
/**
 * For `fixed`: each column's name and its width in characters, in order.
 */
widths: { [key in string]: number },
/**
 * The only columns that records hold, each with its type. Letter case, spaces and `_` do not count in their names.
 */
columns: { [key in string]: ColumnType },
/**
 * For `columns`. By default, the whole column tells.
 */
decimal: Decimal | null,
/**
 * For `columns`. By default, the whole column tells.
 */
date_order: DateOrder | null, };

/**
 * Reads a file whole. `data` becomes `{filename, content}` for the steps after it.
 */
export type ReadStep = { source?: string,
/**
 * By default, the file's extension decides.
 */
format: Format | null, mode: Mode,
/**
 * How many lines are in flight at once. With 1, they run in file order.
 */
concurrency: number | null,
/**
 * The pause between lines.
 */
interval: string | null,
/**
 * Hands the records on this many at a time. Each line is `{number, rows}`.
 */
batch: number | null,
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
 * Lines to drop first. By default, a title or notes above a header are found and dropped.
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
header_row: boolean,
/**
 * One record `{key, rows}` for each value of this column.
 */
group_by: string | null,
/**
 * By name. By default, a workbook's first visible one.
 */
sheet: string | null,
/**
 * Where the records are in JSON or XML.
 */
extract: string | null, xml: XmlMode,
/**
 * XML elements that are lists even when single.
 */
lists: Array<string>,
/**
 * For `fixed`: each column's name and its width in characters, in order.
 */
widths: { [key in string]: number },
/**
 * The only columns that records hold, each with its type. Letter case, spaces and `_` do not count in their names.
 */
columns: { [key in string]: ColumnType },
/**
 * For `columns`. By default, the whole column tells.
 */
decimal: Decimal | null,
/**
 * For `columns`. By default, the whole column tells.
 */
date_order: DateOrder | null, };

/**
 * A workspace file with one automation.
 */
export type Recipe = { name: string, text: string, automation: Automation,
/**
 * Those that it needs, with values to replace.
 */
locations: { [key in string]: Location }, };

/**
 * Gives a file or a folder a new name in the same folder.
 */
export type RenameStep = { source?: string,
/**
 * The new name, without `/`.
 */
to: string, if_exists?: IfExists, };

export type Repeat = "never" | "hourly" | "daily" | "weekly" | "monthly" | "annually";

export type Rule = { field: RuleField, op: RuleOp, value: string, };

export type RuleField = "path" | "name" | "stem" | "type" | "size" | "actor_id" | "actor_type";

export type RuleOp = "is" | "is_not" | "starts_with" | "ends_with" | "contains" | "matches" | "glob" | "greater" | "less";

export type Run = { id: number, automation: string, status: RunStatus, started_by: StartedBy, rerun_of: number | null, file: string | null, particulars: Particulars,
/**
 * What happened to that file.
 */
event: FileEvent | null, size: number | null,
/**
 * The time of its schedule that it stands for.
 */
planned_at: string | null,
/**
 * While it is waiting, when it goes on.
 */
wakes_at: string | null, queued_at: string, started_at: string | null, finished_at: string | null,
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

export type RunCounts = { succeeded: number, failed: number, other: number, };

export type RunDetail = {
/**
 * The first 100.
 */
failed_lines: Array<FailedLine>, id: number, automation: string, status: RunStatus, started_by: StartedBy, rerun_of: number | null, file: string | null, particulars: Particulars,
/**
 * What happened to that file.
 */
event: FileEvent | null, size: number | null,
/**
 * The time of its schedule that it stands for.
 */
planned_at: string | null,
/**
 * While it is waiting, when it goes on.
 */
wakes_at: string | null, queued_at: string, started_at: string | null, finished_at: string | null,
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

export type RunFilter = { status: RunStatus | null, since: string | null, until: string | null,
/**
 * A part of the file's path.
 */
file: string | null, };

export type RunStatus = "queued" | "running" | "waiting" | "succeeded" | "failed" | "halted" | "skipped" | "missed";

export type RunTick = { id: number, status: RunStatus, };

/**
 * A bucket on Amazon S3, or on a service that speaks its protocol.
 */
export type S3Location = { bucket: string,
/**
 * By default, us-east-1.
 */
region?: string | null,
/**
 * The URL of a service other than Amazon's, without the bucket.
 */
endpoint?: string | null, access_key: SecretField, secret_key: SecretField,
/**
 * For temporary credentials.
 */
session_token?: SecretField | null,
/**
 * The folder in the bucket that paths start from.
 */
root: string,
/**
 * The most requests at once. By default, 32.
 */
connections?: number | null, };

/**
 * What a template is rendered on.
 */
export type Sample = { file: string | null, size: number | null, at: string | null,
/**
 * JSON in text.
 */
data: string | null,
/**
 * JSON in text: results, by step id.
 */
steps: string | null,
/**
 * Set when `data` is one record of a table.
 */
line: number | null, };

export type SampleFile = { "kind": "path", path: string, } | { "kind": "dropped", name: string, base64: string, } | { "kind": "run", id: number, };

/**
 * Each file is scanned for viruses before any step sees it.
 */
export type Scan = {
/**
 * Where ClamAV's daemon listens: `host:port`, or the full path of its socket.
 */
clamd: string, };

/**
 * Fires at chosen times: one of `cron`, `every` and `repeat`.
 */
export type ScheduleTrigger = { cron?: string | null,
/**
 * A fixed spacing from `starts`, or from saving. Daylight saving does not move it.
 */
every?: string | null,
/**
 * A cadence, read from `starts`.
 */
repeat?: Repeat | null,
/**
 * For `weekly`. By default, the weekday of `starts`.
 */
days?: Array<Weekday>,
/**
 * For `monthly`.
 */
by?: MonthlyBy | null, starts?: string | null, ends?: Ends | null,
/**
 * Dates to leave out.
 */
except?: Array<string>, overlap?: Overlap, missed?: Missed, };

/**
 * JavaScript that `script` steps run by name.
 */
export type Script = { code: string,
/**
 * False fails each step that names it.
 */
enabled?: boolean, };

/**
 * Runs JavaScript. Its last value is the result.
 */
export type ScriptStep = {
/**
 * It takes no {{ }}, and sees the variables under their own names.
 */
code?: string | null,
/**
 * In place of `code`: the name of a saved one.
 */
script?: string | null,
/**
 * By default, 1h.
 */
timeout?: string | null, };

export type ScriptSummary = { name: string, code: string, enabled: boolean,
/**
 * The names of automations.
 */
used_by: Array<string>, };

/**
 * A password, key or token. It cannot be printed or serialized by accident.
 */
export type Secret = string;

/**
 * A secret in the vault, by name, or the secret itself, which saving moves into the vault.
 */
export type SecretField = { secret: string, } | Secret;

export type SecretSummary = { name: string,
/**
 * False for a secret that a definition names and nobody has stored yet.
 */
is_stored: boolean,
/**
 * The names of locations and automations.
 */
used_by: Array<string>, };

export type SeenFile = { state: FileState, reason: string, run: number | null,
/**
 * False if the file is no longer in the folder.
 */
is_there: boolean,
/**
 * With its location. Calls that take a file take this.
 */
path: string,
/**
 * Its path below the watched folder.
 */
name: string, size: number, modified: string | null, };

/**
 * A setting that is left out stays as it is, and empty text clears one.
 */
export type Settings = {
/**
 * The master switch. False pauses every automation.
 */
enabled?: boolean | null,
/**
 * Runs at once, over all automations. By default, 64.
 */
concurrent_runs?: number | null,
/**
 * How long a run may take, not counting its delays. By default, 24h.
 */
run_timeout?: string | null,
/**
 * How long runs and the audit log are kept. By default, 30d.
 */
keep_history?: string | null,
/**
 * The `smtp` location for alerts and for scripts.
 */
mail_via?: string | null,
/**
 * Who is mailed when an automation pauses itself.
 */
alert_to?: string | null,
/**
 * That of the Telegram bot for scripts.
 */
telegram_token?: SecretField | null,
/**
 * Its chat's number, or a channel's @name.
 */
telegram_chat?: string | null,
/**
 * The URL of a Bot API server of your own.
 */
telegram_api?: string | null,
/**
 * Where `upload` and `api` triggers take HTTP: a port, for this machine only, or an address such as 0.0.0.0:8443.
 */
listen?: string | null,
/**
 * The full path of a PEM file. With this and `tls_key`, it is HTTPS.
 */
tls_certificate?: string | null, tls_key?: string | null, };

/**
 * A folder on an SFTP server. With no `private_key` and no `password`, the SSH agent's keys are tried.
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
root: string,
/**
 * Also offers SHA-1, CBC ciphers and DSA host keys, for a server that knows nothing newer.
 */
legacy_algorithms?: boolean,
/**
 * The most to open. By default, 4.
 */
connections?: number | null,
/**
 * Uploads under the final name, for a server that refuses renames or takes uploads away.
 */
direct_write?: boolean, };

/**
 * Posts to a Slack incoming webhook. `text` takes Slack's own markup.
 */
export type SlackStep = Posting;

/**
 * A server that sends mail.
 */
export type SmtpLocation = { host: string,
/**
 * By default 587, or 465 with implicit TLS, or 25 with none.
 */
port?: number | null,
/**
 * The sender, such as `Orders <orders@example.com>`.
 */
from: string,
/**
 * By default, the address of `from`.
 */
user?: string | null,
/**
 * Without this and `oauth2` there is no login.
 */
password?: SecretField | null, oauth2?: MailOAuth2 | null, tls?: Tls,
/**
 * The full path of a PEM file with a further authority to trust, or with the server's own certificate.
 */
ca_file?: string | null, };

export type SourceFile = {
/**
 * With its location. Calls that take a file take this.
 */
path: string,
/**
 * Its path below the watched folder.
 */
name: string, size: number, modified: string | null, };

export type SourceListing = { total: number,
/**
 * The newest 200.
 */
files: Array<SourceFile>, };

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
allow_failure?: boolean, } & ({ "type": "copy" } & CopyStep | { "type": "move" } & MoveStep | { "type": "rename" } & RenameStep | { "type": "delete" } & DeleteStep | { "type": "create" } & CreateStep | { "type": "write" } & WriteStep | { "type": "inspect" } & InspectStep | { "type": "find" } & FindStep | { "type": "read" } & ReadStep | { "type": "convert" } & ConvertStep | { "type": "transform" } & TransformStep | { "type": "pgp_encrypt" } & PgpEncryptStep | { "type": "pgp_decrypt" } & PgpDecryptStep | { "type": "zip" } & ZipStep | { "type": "unzip" } & UnzipStep | { "type": "webhook" } & WebhookStep | { "type": "slack" } & SlackStep | { "type": "teams" } & TeamsStep | { "type": "telegram" } & TelegramStep | { "type": "email" } & EmailStep | { "type": "notify" } & NotifyStep | { "type": "if" } & IfStep | { "type": "for_each" } & ForEachStep | { "type": "delay" } & DelayStep | { "type": "fail" } & FailStep | { "type": "script" } & ScriptStep | { "type": "command" } & CommandStep);

export type StepReport = { id: string, name: string | null, type: string, status: StepStatus,
/**
 * Its target, else its source, with templates filled in.
 */
path: string | null,
/**
 * The body that it sent, cut short if it is long.
 */
request: string | null, error: string | null,
/**
 * JSON in text, cut short if it is long.
 */
result: string | null, on_error: boolean, started_at: string, finished_at: string | null,
/**
 * Set for a step that ran once for each line.
 */
lines: LineCounts | null, };

export type StepStatus = "running" | "waiting" | "halted" | "succeeded" | "failed" | "skipped";

export type SyntaxMistake = { message: string,
/**
 * From 1.
 */
line: number, };

/**
 * Posts a card of plain text to a Workflows webhook of Microsoft Teams.
 */
export type TeamsStep = Posting;

/**
 * Sends a Telegram message as a bot.
 */
export type TelegramStep = {
/**
 * The bot's, from BotFather.
 */
token: SecretField,
/**
 * Its number, or a channel's @name.
 */
chat: string,
/**
 * Plain text. By default, what has happened.
 */
text?: string | null, source?: string, retries?: number,
/**
 * The URL of a Bot API server of your own.
 */
api?: string | null,
/**
 * Allows loopback and private addresses, and plain HTTP to them.
 */
local_network?: boolean, };

export type TemplateContext = {
/**
 * A draft, or null.
 */
automation: unknown,
/**
 * The id of the step that the template is in.
 */
step: string | null, sample: Sample, };

export type TemplateKind = "template" | "expression" | "path" | "url" | "page";

export type TextOrSecret = string | SecretField;

export type Tls = "explicit" | "implicit" | "none";

export type Transfer = { run: number,
/**
 * Where it goes, or the file that its run is fetching.
 */
path: string,
/**
 * In bytes.
 */
done: number, total: number,
/**
 * Since it began.
 */
seconds: number, };

/**
 * Replaces `data` for the steps after it.
 */
export type TransformStep = { expression: string, };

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

export type Tried = { mistake: Mistake | null, result: string | null,
/**
 * Why a template with no mistake cannot be rendered on this sample.
 */
failure: string | null, };

export type TriedExample = { run: number,
/**
 * The watched folder, as the system names it.
 */
inbox: string, };

/**
 * What starts a run.
 */
export type Trigger = { "type": "file" } & FileTrigger | { "type": "schedule" } & ScheduleTrigger | { "type": "upload" } & UploadTrigger | { "type": "api" } & ApiTrigger | { "type": "email" } & EmailTrigger | { "type": "manual" } & ManualTrigger;

/**
 * Unpacks a zip archive or a gzip file. The source stays.
 */
export type UnzipStep = { source?: string,
/**
 * A folder, or for gzip a file too. By default, the source's path without its extension.
 */
to?: string | null,
/**
 * Above 1 GB, how many times its own size it may unpack to. By default, 200.
 */
max_ratio?: number | null, if_exists?: IfExists, };

/**
 * A schedule in words, and its next times.
 */
export type Upcoming = { description: string, next: Array<string>,
/**
 * For each time, what a clock change does to it.
 */
notes: Array<string | null>, };

/**
 * Fires for each file that is sent from the studio, by `filewright send`, or over HTTP.
 */
export type UploadTrigger = {
/**
 * Its name in URLs. By default, one made from the automation's name when first saved.
 */
slug?: string | null, extensions?: Extensions,
/**
 * By default, 10 GB.
 */
max_size?: string | null, scan?: Scan | null, read?: ReadOptions | null, };

/**
 * With any error, nothing was saved.
 */
export type Verdict = { errors: Array<Failure>, warnings: Array<string>, locations: Array<string>, automations: Array<string>, scripts: Array<string>,
/**
 * Every script and command in it.
 */
code: Array<HeldCode>,
/**
 * Those of them that exist already.
 */
replaced_locations: Array<string>, replaced_automations: Array<string>, };

/**
 * Sends a request to a URL, signed with the automation's secret.
 */
export type WebhookStep = { url: string, method?: Method,
/**
 * Allows loopback and private addresses, and plain HTTP to them.
 */
local_network?: boolean,
/**
 * The value of the Authorization header. It may hold {{ }}.
 */
authorization?: SecretField | null, oauth2?: OAuth2 | null, headers?: NamedValues,
/**
 * The form of the envelope.
 */
api_version?: ApiVersion,
/**
 * What to send in place of the envelope that describes the event.
 */
body?: string | null, body_type?: BodyType,
/**
 * The name of the file's part in a multipart body. By default, `file`.
 */
file_field?: string | null,
/**
 * The statuses that count as success. By default, any 2xx.
 */
accept?: Array<number>, pages?: Pages | null,
/**
 * How often to try again after a timeout, a refused connection, a 429 or a 5xx.
 */
retries?: number,
/**
 * For one request and its answer. By default, 60s.
 */
timeout?: string | null, source?: string, };

export type Weekday = "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";

/**
 * A Filewright workspace file.
 */
export type Workspace = {
/**
 * The format's version: 1.
 */
version: number, settings?: Settings, locations?: { [key in string]: Location }, scripts?: { [key in string]: Script }, automations: Array<Automation>, };

/**
 * Writes text to a file.
 */
export type WriteStep = { path: string, content: string,
/**
 * Adds to the end of the file, and makes it if it is missing.
 */
append?: boolean,
/**
 * Writes nothing when the content is empty.
 */
skip_empty?: boolean,
/**
 * By default, UTF-8.
 */
encoding?: string, if_exists?: IfExists, };

export type XmlMode = "native" | "detailed";

/**
 * Packs a file or a folder. The source stays.
 */
export type ZipStep = { source?: string,
/**
 * By default beside the source, with `.zip` or `.gz` added.
 */
to?: string | null,
/**
 * By default zip, or gzip if `to` ends with `.gz`.
 */
format?: PackFormat | null, if_exists?: IfExists, };

export type Zones = { local: string, names: Array<string>, };

export type Calls = {
apply: { params: { text: string, only_check: boolean, }; answer: Verdict };
export: { params: { name: string | null, }; answer: string };
from_crontab: { params: { text: string, }; answer: ConvertedCrontab };
list_recipes: { params: Record<string, never>; answer: Array<Recipe> };
use_recipe: { params: { name: string,
/**
 * For each of the recipe's, the one to use in its place.
 */
locations: { [key in string]: string }, }; answer: Automation };
diagnose: { params: Record<string, never>; answer: Array<Finding> };
back_up: { params: {
/**
 * The full path of the file, or of a folder for it. By default, Downloads.
 */
to: string | null,
/**
 * Whoever has a backup with the master key can read its secrets.
 */
with_key: boolean, }; answer: string };
get_settings: { params: Record<string, never>; answer: Settings };
set_settings: { params: { settings: unknown, }; answer: Settings };
list_secrets: { params: Record<string, never>; answer: Array<SecretSummary> };
set_secret: { params: { name: string, value: string, }; answer: null };
remove_secret: { params: { name: string, }; answer: null };
check_secrets: { params: Record<string, never>; answer: null };
reset_secrets: { params: Record<string, never>; answer: string };
list_keys: { params: Record<string, never>; answer: Array<KeySummary> };
import_key: { params: { name: string,
/**
 * The file's bytes, armored or not.
 */
base64: string,
/**
 * The passphrase itself, or `{secret: NAME}`.
 */
passphrase: unknown,
/**
 * Whether it may take the place of a private key that it lacks.
 */
replace: boolean, }; answer: KeySummary };
generate_key: { params: { name: string,
/**
 * Such as `Acme <ops@example.com>`. By default, the key's name.
 */
owner: string | null, algorithm: KeyAlgorithm, }; answer: KeySummary };
export_key: { params: { name: string, }; answer: string };
remove_key: { params: { name: string, }; answer: null };
list_scripts: { params: Record<string, never>; answer: Array<ScriptSummary> };
save_script: { params: { name: string, code: string, enabled: boolean, }; answer: Verdict };
remove_script: { params: { name: string, }; answer: null };
check_script: { params: { code: string, }; answer: SyntaxMistake | null };
list_script_names: { params: Record<string, never>; answer: Array<Completion> };
raise_studio: { params: Record<string, never>; answer: null };
get_overview: { params: Record<string, never>; answer: Overview };
list_automations: { params: Record<string, never>; answer: Array<AutomationSummary> };
pause: { params: { name: string, }; answer: null };
resume: { params: { name: string, }; answer: null };
remove: { params: { name: string, }; answer: null };
rotate: { params: { name: string, }; answer: string };
try_example: { params: Record<string, never>; answer: TriedExample };
get_automation: { params: { name: string, }; answer: Automation };
save_automation: { params: { automation: unknown,
/**
 * Its name so far. Null for a new one.
 */
replaces: string | null, }; answer: Verdict };
duplicate: { params: { name: string, }; answer: string };
check_draft: { params: { automation: unknown, }; answer: DraftCheck };
list_drafts: { params: Record<string, never>; answer: Array<KeptDraft> };
keep_draft: { params: { key: string, draft: unknown, }; answer: null };
to_yaml: { params: { value: unknown, }; answer: string };
from_yaml: { params: { text: string, }; answer: FromYamlAnswer };
try_template: { params: { text: string, kind: TemplateKind, context: TemplateContext, }; answer: Tried };
list_completions: { params: { context: TemplateContext, }; answer: Array<Completion> };
list_samples: { params: { automation: unknown, }; answer: SourceListing };
load_sample: { params: { automation: unknown, file: SampleFile, first_line: number,
/**
 * At most 100.
 */
lines: number, }; answer: DryReport };
preview_read: { params: {
/**
 * The draft, for its locations.
 */
automation: unknown, file: SampleFile, options: unknown, }; answer: Preview };
dry_run: { params: { automation: unknown, file: SampleFile | null, params: { [key in string]: string }, first_line: number,
/**
 * At most 100.
 */
lines: number, }; answer: DryReport };
send_test: { params: { automation: unknown, file: SampleFile | null, line: number,
/**
 * Its id.
 */
step: string, }; answer: DryStep };
preview_cron: { params: { expression: string,
/**
 * By default, the machine's.
 */
zone: string | null, after: string | null, count: number, }; answer: CronPreview };
compose_cron: { params: { grids: CronGrids, }; answer: string };
preview_schedule: { params: { trigger: unknown, zone: string | null, count: number, }; answer: Upcoming };
next_runs: { params: { name: string, after: string | null, count: number, }; answer: Upcoming };
list_zones: { params: Record<string, never>; answer: Zones };
list_calendar: { params: {
/**
 * The viewer's midnights, in order. At most 62.
 */
days: Array<string>, }; answer: Array<Array<Planned>> };
list_locations: { params: Record<string, never>; answer: Array<LocationSummary> };
save_location: { params: { name: string, location: unknown, }; answer: Verdict };
remove_location: { params: { name: string, }; answer: null };
test_location: { params: { name: string, }; answer: Trial };
trust_location: { params: { name: string, host_key: string, }; answer: null };
browse: { params: { path: string, }; answer: Array<FolderEntry> };
send_files: { params: { name: string, files: Array<FileToSend>, }; answer: Array<number> };
send_piece: { params: { id: string, offset: number, base64: string, }; answer: null };
list_listeners: { params: Record<string, never>; answer: Array<Listener> };
get_endpoint: { params: { name: string, }; answer: Endpoint };
make_token: { params: { name: string, }; answer: string };
list_source: { params: { name: string, }; answer: Array<SourceFile> };
list_files: { params: { name: string,
/**
 * A part of the file's name.
 */
search: string, limit: number, }; answer: FileListing };
preview_filter: { params: { automation: unknown, }; answer: FilterPreview };
process_again: { params: { name: string, path: string, }; answer: null };
poll: { params: { name: string,
/**
 * From when failed runs count. By default, from this call.
 */
since?: string, }; answer: Polled };
start_run: { params: { name: string, file: string | null,
/**
 * By default, the first of the trigger's.
 */
event?: FileEvent, params: { [key in string]: string }, }; answer: number };
rerun: { params: { id: number,
/**
 * Only the lines that have not succeeded yet, with the same keys and dates, and without their finished steps.
 */
failed: boolean, }; answer: number };
finish_run: { params: { id: number, }; answer: RunDetail };
halt: { params: { id: number, }; answer: null };
list_runs: { params: { automation: string | null, filter?: RunFilter,
/**
 * Only runs with a lower id.
 */
before: number | null, limit: number, }; answer: Array<Run> };
count_runs: { params: { automation: string | null, filter: RunFilter,
/**
 * The viewer's midnights, in order.
 */
days: Array<string>, }; answer: Array<RunCounts> };
list_running: { params: { name: string, }; answer: Array<Run> };
list_transfers: { params: Record<string, never>; answer: Array<Transfer> };
show_run: { params: { id: number, }; answer: RunDetail };
list_failed_lines: { params: { id: number,
/**
 * Only lines with a higher number.
 */
after: number, limit: number, }; answer: Array<FailedLine> };
export_failed_lines: { params: { id: number, }; answer: string };
read_log: { params: { id: number,
/**
 * The number of the last line that the caller has. 0 for all.
 */
after: number, }; answer: Log };
list_audit: { params: { search: string,
/**
 * Only entries with a lower id.
 */
before: number | null, limit: number, }; answer: Array<AuditEntry> };
follow_audit: { params: { after: number, }; answer: Array<AuditEntry> };
};
