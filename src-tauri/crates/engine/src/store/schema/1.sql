-- Times are milliseconds since 1970. A file's `modified` is nanoseconds.

-- `swept` is when the ledger was last cleared of what is long gone.
CREATE TABLE installation (id TEXT NOT NULL, swept INTEGER NOT NULL) STRICT;
INSERT INTO installation VALUES (lower(hex(randomblob(16))), 0);

-- `inline` marks a secret that was a literal in a definition. It goes when nothing names it any more.
-- PGP keys are here too.
CREATE TABLE secrets (name TEXT PRIMARY KEY, sealed BLOB NOT NULL, inline INTEGER NOT NULL) STRICT;

CREATE TABLE settings (definition TEXT NOT NULL) STRICT;
INSERT INTO settings VALUES ('{}');

CREATE TABLE drafts (key TEXT PRIMARY KEY, sealed BLOB NOT NULL, edited INTEGER NOT NULL) STRICT;

CREATE TABLE locations (name TEXT PRIMARY KEY, definition TEXT NOT NULL) STRICT;

CREATE TABLE scripts (name TEXT PRIMARY KEY, definition TEXT NOT NULL) STRICT;

-- A removed automation keeps its row, for its history. `look_depth` and `mount_point` are about the folder that it
-- watches now.
CREATE TABLE automations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL,
    paused_by_file INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    watch TEXT,
    mount_point TEXT,
    look_depth INTEGER NOT NULL DEFAULT 0,
    failures_in_a_row INTEGER NOT NULL DEFAULT 0,
    last_checked INTEGER,
    problem TEXT
) STRICT;
CREATE UNIQUE INDEX automations_by_name ON automations (name) WHERE NOT removed;

CREATE TABLE revisions (id INTEGER PRIMARY KEY AUTOINCREMENT, definition TEXT NOT NULL) STRICT;

-- For a file trigger, the times are the deadlines of `expect`, and `runs` says whether a file came since the last.
CREATE TABLE schedules (
    automation INTEGER PRIMARY KEY,
    saved INTEGER NOT NULL,
    reached INTEGER NOT NULL,
    runs INTEGER NOT NULL
) STRICT;

-- The version of each file that an automation has dealt with: by a run, or by passing it over for a reason.
-- `taken_by` is the run that is about to move or delete it.
CREATE TABLE ledger (
    location TEXT NOT NULL,
    path TEXT NOT NULL,
    automation INTEGER NOT NULL,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    tag INTEGER NOT NULL,
    identity INTEGER NOT NULL,
    is_folder INTEGER NOT NULL,
    run INTEGER,
    passed_over TEXT,
    gone_at INTEGER,
    taken_by INTEGER,
    PRIMARY KEY (location, path, automation)
) STRICT, WITHOUT ROWID;

-- Files that a run put into a watched folder. One with no size is still being written, for as long as its run lasts.
-- `swept` is the first sweep that saw it.
CREATE TABLE own_files (
    id INTEGER PRIMARY KEY,
    location TEXT NOT NULL,
    path TEXT NOT NULL,
    size INTEGER,
    modified INTEGER,
    tag INTEGER,
    run INTEGER NOT NULL,
    swept INTEGER
) STRICT;
CREATE INDEX own_files_by_path ON own_files (location, path);

-- The partner who last brought or deleted a file of an inbox, and the time in seconds that it shows to partners.
CREATE TABLE deeds (
    location TEXT NOT NULL,
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    partner TEXT NOT NULL,
    shown INTEGER,
    swept INTEGER,
    PRIMARY KEY (location, path)
) STRICT, WITHOUT ROWID;

-- How far an email trigger has got, and the mail that it has dealt with. `received` is in seconds.
CREATE TABLE mailboxes (automation INTEGER PRIMARY KEY, position TEXT NOT NULL) STRICT;
CREATE TABLE mails (
    id INTEGER PRIMARY KEY,
    automation INTEGER NOT NULL,
    digest BLOB NOT NULL,
    validity INTEGER NOT NULL,
    received INTEGER NOT NULL
) STRICT;
CREATE INDEX mails_by_digest ON mails (automation, digest);

CREATE TABLE leftovers (location TEXT NOT NULL, path TEXT NOT NULL, run INTEGER NOT NULL, PRIMARY KEY (location, path)) STRICT;

-- The queue and the history. `revision` and `started_at` are set when the run begins, and then never change.
-- `dated` is the time that its templates see, if not its start. `failure` is set once `on_error` has begun.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    automation INTEGER NOT NULL,
    revision INTEGER,
    status TEXT NOT NULL,
    started_by TEXT NOT NULL,
    request BLOB,
    seed BLOB NOT NULL,
    location TEXT,
    path TEXT,
    size INTEGER,
    modified INTEGER,
    tag INTEGER,
    event TEXT NOT NULL DEFAULT 'created',
    is_folder INTEGER NOT NULL DEFAULT 0,
    marker TEXT,
    particulars TEXT,
    params TEXT,
    rerun_of INTEGER,
    found_at TEXT,
    planned_at INTEGER,
    queued_at INTEGER NOT NULL,
    wakes_at INTEGER NOT NULL DEFAULT 0,
    worked INTEGER NOT NULL DEFAULT 0,
    started_at INTEGER,
    finished_at INTEGER,
    dated INTEGER,
    failure TEXT,
    error TEXT,
    progress TEXT,
    file_taken INTEGER NOT NULL DEFAULT 0,
    file_consumed INTEGER NOT NULL DEFAULT 0,
    moved_to TEXT
) STRICT;
CREATE INDEX runs_by_automation ON runs (automation, id);
CREATE INDEX runs_by_time ON runs (queued_at, status, automation);
CREATE INDEX unfinished_runs ON runs (automation, started_by, wakes_at, id) WHERE finished_at IS NULL;
CREATE INDEX failed_runs ON runs (automation, finished_at) WHERE status = 'failed';
CREATE UNIQUE INDEX runs_by_request ON runs (request) WHERE request IS NOT NULL;

-- A run's copy of a small file. A larger one is in the folder `copies`.
CREATE TABLE copies (run INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

-- The journal. Line 0 is the run itself. A line that succeeded leaves no rows.
CREATE TABLE steps (
    run INTEGER NOT NULL,
    line INTEGER NOT NULL,
    address TEXT NOT NULL,
    position INTEGER NOT NULL,
    report TEXT NOT NULL,
    ending TEXT,
    PRIMARY KEY (run, line, address)
) STRICT, WITHOUT ROWID;

CREATE TABLE intents (
    run INTEGER NOT NULL,
    line INTEGER NOT NULL,
    address TEXT NOT NULL,
    file TEXT NOT NULL,
    intent TEXT NOT NULL,
    PRIMARY KEY (run, line, address, file)
) STRICT, WITHOUT ROWID;

-- The lines that a rerun of failed lines takes, as a JSON list.
CREATE TABLE chosen_lines (run INTEGER PRIMARY KEY, lines TEXT NOT NULL) STRICT;

CREATE TABLE log (
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    level TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    run INTEGER,
    detail TEXT NOT NULL
) STRICT;

-- How many of an automation's runs have ended in each way, and when the last did. It outlasts the history.
CREATE TABLE totals (
    automation INTEGER NOT NULL,
    status TEXT NOT NULL,
    runs INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (automation, status)
) STRICT, WITHOUT ROWID;

-- Runs end, and problems come and go, by many statements. These two see them all.
CREATE TRIGGER run_ends AFTER UPDATE OF finished_at ON runs WHEN old.finished_at IS NULL BEGIN
    INSERT INTO totals VALUES (new.automation, new.status, 1, new.finished_at)
        ON CONFLICT DO UPDATE SET runs = runs + 1, last = excluded.last;
    INSERT INTO audit (at, action, subject, run, detail) VALUES (
        new.finished_at,
        'automation.execution.' || new.status,
        coalesce((SELECT name FROM automations WHERE id = new.automation), ''),
        new.id,
        concat_ws(': ', coalesce(nullif(new.location, '') || ':', '') || new.path, new.error)
    );
END;

CREATE TRIGGER problem_changes AFTER UPDATE OF problem ON automations WHEN new.problem IS NOT old.problem BEGIN
    INSERT INTO audit (at, action, subject, detail) VALUES (
        CAST(unixepoch('subsec') * 1000 AS INTEGER),
        iif(new.problem IS NULL, 'automation.problem.cleared', 'automation.problem'),
        new.name,
        coalesce(new.problem, '')
    );
END;

CREATE TABLE failed_lines (
    run INTEGER NOT NULL,
    line INTEGER NOT NULL,
    error TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (run, line)
) STRICT, WITHOUT ROWID;
