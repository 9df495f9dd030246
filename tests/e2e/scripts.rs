//! Scripts and commands.

use filewright_rig::{put, tree, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch};

fn script(code: &str) -> Value {
    json!([{"type": "script", "code": code}])
}

fn result(run: &Value) -> Value {
    serde_json::from_str(run["steps"][0]["result"].as_str().unwrap()).unwrap()
}

#[test]
fn a_script_sees_the_variables_and_its_last_value_is_the_result() {
    let app = App::new();
    put(app.disk.join("in/a.json"), r#"{"id": 12345678901234567890, "qty": 2}"#);
    let code = "const date = 1; var file = file.name; (async () => [data.content.id, await data.content.qty + date, file, RunID, Param('x')])()";
    app.define(watch("disk:/in", json!({"read": {}})), script(code));
    app.poll(0);
    assert_eq!(result(&app.last_run()), json!(["12345678901234567890", 3, "a.json", "1", ""]));
}

#[test]
fn what_a_script_writes_to_the_runs_file_is_what_it_and_the_next_step_read() {
    let (app, server) = App::with_server();
    put(server.root.join("in/a"), "old");
    let code = r#"const far = GetVFSByName("far"); far.WriteFileAsText("/in/a", "newer"); far.CopyToVFS("/in/a", GetVFSByName("disk"), "/first")"#;
    app.define(
        watch("far:/in", json!({})),
        json!([{"type": "script", "code": code}, {"type": "copy", "to": "disk:/second"}]),
    );
    app.poll(0);
    assert_eq!(tree(&app.disk), ["first=newer", "second=newer"]);
}

#[test]
fn file_calls_do_what_they_say_and_destroy_nothing_unasked() {
    let (app, server) = App::with_server();
    put(app.disk.join("in/b"), "bb");
    put(app.disk.join("in/sub/c"), "ccc");
    let code = r#"
        const [disk, far] = [GetVFSByName("disk"), GetVFSByName("far")];
        const works = [
            disk.WriteFileAsText("/in/a", "old"), disk.WriteFileAsBytes("/in/a", [65]), disk.WriteFileAsHex("in/a", "42", 0, FromEnd),
            disk.CopyToVFS("/in/a", far, "/x/"), far.Rename("/x/a", "/y"), far.Rmdir("/x"), far.Chtimes("/y", 0, new Date(86400e3)),
            far.ImportFile(ROOT + "/in/b", "/z"), far.ExportFile("/z", ROOT + "/z"), disk.Truncate("/z", 0), disk.MkdirAll("/m/n"), disk.RemoveAll("/m"),
        ];
        const fails = [
            disk.MoveToVFS("/in/b", far, "/y"), disk.Remove("/in/sub"), disk.Stat("/../home"), disk.RemoveAll("/"), disk.Symlink("/a", "/b"),
            far.ImportFile(ROOT + "/../home/master.key", "/k"), far.ImportFile("/etc/hostname", "/k"), disk.WriteFileAsText("/in/a", "x", 1), disk.Stat("/m"),
            disk.WriteFileAsText("/in/a"), disk.WriteFileAsBytes("/in/a", "text"),
        ];
        [
            works.map((answer) => answer.ErrorMsg()).join(""), fails.filter((answer) => answer.Ok()).length,
            new VirtualFS(VfsTypeDisk, ROOT + "/in").ReadDir("/", SortByNameDirsFirst, SortAsc).Infos().map((item) => item.Name + item.Size),
            disk.TreeSize("/in").Size(), far.ReadFileAsText("/y").Data(), far.ReadFileAsBytes("/y", 1, 1, FromEnd).Data(), far.Stat("/y").Info().TimeStamp,
        ]"#;
    let run = app.perform(0, script(&format!("const ROOT = {};{code}", json!(app.disk))));
    assert_eq!(result(&run), json!(["", 0, ["sub0", "a2", "b2"], 7, "AB", [66], "1970-01-02T00:00:00.000Z"]));
    assert_eq!((tree(&server.root), tree(&app.disk).len()), (vec!["y=AB".to_owned(), "z=bb".to_owned()], 4));
}

#[test]
fn what_a_script_writes_starts_no_automation() {
    let app = App::new();
    put(app.disk.join("in/a"), "1");
    let code =
        "const disk = GetVFSByName('disk'); disk.CopyToVFS('/in/a', disk, '/in/b'); disk.Chtimes('/in/b', 0, 1e9)";
    app.define(watch("disk:/in", json!({})), script(code));
    app.poll(0);
    app.poll(0);
    assert_eq!((app.history("status"), tree(&app.disk).len()), (json!(["succeeded"]), 2));
}

#[test]
fn a_script_that_goes_wrong_fails_with_the_cause_and_tells_no_secret() {
    let app = App::new();
    app.feed(0, &["secret", "set", "word"], "sesame-8812\"");
    for (code, cause) in [
        (
            "Log(GetSecret('word'));\nthrow new Error('no ' + GetSecret('word') + GetSecret('#signing/1') + '.')",
            "on line 2: no [secret].",
        ),
        ("try { Exit(3) } catch (error) {} finally { Log('sesame-' + 8812) }", "Exit(3)"),
        ("const all = []; for (;;) all.push('x'.repeat(1e7) + all.length, new ArrayBuffer(1e7))", "memory"),
        ("(function deeper() { deeper() })()", "stack"),
        ("GetVFSByName('dsk')", "did you mean `disk`"),
        ("new Promise(() => {})", "promise"),
        ("[1].forEach(async () => missing()); 1", "missing is not defined"),
        ("try { await Promise.reject(1) } catch {} throw {code: 5}", r#"{\"code\":5}"#),
        ("Log({word: GetSecret('word')}); throw 'x'.repeat(1970) + GetSecret('word') + 'x'.repeat(99)", "[secret]"),
    ] {
        assert_says(&app.perform(1, script(code))["error"], cause);
    }
    assert!(!tree(&app.home).concat().contains("sesame-8812"));
    assert_says(
        &app.perform(1, json!([{"type": "script", "code": "for (;;) try {} catch {}", "timeout": "200ms"}]))["error"],
        "`timeout`",
    );
    assert_says(
        app.apply(2, json!([{"name": "A", "trigger": {"type": "manual"}, "steps": script("1;\nvar = 2")}])),
        "code: line 2",
    );
}

#[test]
fn a_saved_script_is_run_by_name_exported_with_its_user_and_can_be_disabled() {
    let app = App::new();
    let save = |enabled: bool| {
        let workspace = json!({"version": 1, "scripts": {"sum": {"code": "1 + 2", "enabled": enabled}}});
        app.feed(0, &["apply", "-"], &workspace.to_string()).err
    };
    assert_says(save(true), "The script sum runs JavaScript");
    assert_eq!(result(&app.perform(0, json!([{"type": "script", "script": "sum"}]))), json!(3));
    assert_says(app.call(0, &["export", "Job"]).out, "1 + 2");
    assert_says(app.call(2, &["script", "remove", "sum"]).err, "used by Job");
    save(false);
    assert_says(app.call(1, &["run", "Job"]).err, "disabled");
}

#[test]
fn a_halt_lets_a_script_clean_up_and_one_that_is_cut_off_does_not_run_again() {
    let code = "const disk = GetVFSByName('disk'); disk.WriteFileAsText('/trace', 'began ', 0, FromEnd); WaitForHaltSignal(); Log('cleaned')";
    for (ending, status, cause) in
        [("halt", "halted", "cleaned"), ("kill", "failed", "cut off"), ("stop", "failed", "was stopping")]
    {
        let app = App::new();
        put(app.disk.join("in/a"), "");
        app.define(watch("disk:/in", json!({"archive": {"to": "/done/"}})), script(code));
        let mut engine = app.serve();
        until(|| tree(&app.disk).contains(&"trace=began ".to_owned()));
        match ending {
            "halt" => drop(app.call(0, &["halt", "1"])),
            "kill" => engine.0.kill().unwrap(),
            _ => engine.terminate(),
        }
        let _next = app.serve();
        until(|| app.history("status") == json!([status]));
        assert_says(app.call(0, &["log", "1"]).out, cause);
        assert_eq!(tree(&app.disk), ["in/a=", "trace=began "]);
    }
}

#[test]
fn a_dry_run_runs_neither() {
    let app = App::new();
    let touch = json!({"type": "command", "program": "touch", "args": [app.disk.join("b")]});
    app.define(json!({"type": "manual"}), json!([script("GetVFSByName('disk').WriteFileAsText('/a', '')")[0], touch]));
    assert_says(app.call(0, &["run", "Job", "--dry-run"]).out, "touch /");
    assert_eq!(tree(&app.disk), [""; 0]);
}

#[test]
fn a_command_takes_values_as_they_are_and_tells_why_it_failed() {
    let app = App::new();
    let sh = |script: &str| json!([{"type": "command", "program": "sh", "args": ["-c", script, "sh", "{{'$(id) \"a b\"'}}", 5]}]);
    assert_eq!(result(&app.perform(0, sh(r#"printf '%s|' "$@""#)))["stdout"], r#"$(id) "a b"|5|"#);
    assert_says(&app.perform(1, sh("echo no such table >&2; exit 4"))["error"], "status 4: no such table");
    assert_says(&app.perform(1, json!([{"type": "command", "program": "ls -l"}]))["error"], "no program `ls -l`");
    let chatty = [
        sh("head -c 3000000 /dev/zero | tr '\\0' x")[0].clone(),
        json!({"type": "write", "path": "/n", "content": "{{steps.command.truncated}} {{$length(steps.command.stdout)}}"}),
    ];
    app.perform(0, chatty.into());
    assert_eq!(tree(&app.disk), ["n=true 1048576"]);
}

fn until_ended(pid_file: std::path::PathBuf) {
    let state = format!("/proc/{}/stat", std::fs::read_to_string(pid_file).unwrap().trim());
    until(|| std::fs::read_to_string(&state).map_or(true, |state| state.contains(") Z ")));
}

#[test]
fn a_command_does_not_outlive_the_engine() {
    let app = App::new();
    let args = json!(["-c", r#"echo $$ > "$0"; exec sleep 600"#, app.disk.join("pid")]);
    app.define(json!({"type": "manual"}), json!([{"type": "command", "program": "sh", "args": args}]));
    let running = app.start(&["run", "Job"]);
    until(|| tree(&app.disk).concat().ends_with('\n'));
    drop(running);
    until_ended(app.disk.join("pid"));
}

#[test]
fn a_commands_time_limit_ends_its_children_too() {
    let app = App::new();
    let args = json!(["-c", r#"sleep 600 & echo $! > "$0"; wait"#, app.disk.join("pid")]);
    let run = app.perform(1, json!([{"type": "command", "program": "sh", "args": args, "timeout": "2s"}]));
    assert_says(&run["error"], "`timeout`");
    until_ended(app.disk.join("pid"));
}
