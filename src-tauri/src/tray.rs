//! The tray's icon and menu. Each item's id says what it does.

use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Result, words};
use filewright_engine::Client;
use filewright_engine::api::{self, Activity, Overview};
use tauri::menu::{Menu, MenuBuilder, SubmenuBuilder};
use tauri::tray::{TrayIcon, TrayIconBuilder, TrayIconEvent};
use tauri::{AppHandle, Wry, async_runtime};
use tokio::sync::Notify;

use crate::{badge, notifications, window};

const BETWEEN_UPDATES: Duration = Duration::from_millis(500);
const MOST_AUTOMATIONS: usize = 30;

/// Each item's id and text.
type Items = Vec<(String, String)>;

#[derive(PartialEq)]
struct Contents {
    activity: Activity,
    runnable: Items,
    latest: Items,
}

impl From<Overview> for Contents {
    fn from(Overview { activity, runnable, latest }: Overview) -> Self {
        // A lone `&` would mark an access key.
        let label = |text: &str| words::in_short(text).replace('&', "&&");
        let start = |(name, watches): (String, bool)| {
            (format!("{}:{name}", if watches { "poll" } else { "start" }), label(&name))
        };
        let open = |run: api::Run| {
            let file = run
                .file
                .as_deref()
                .and_then(|file| file.rsplit('/').next())
                .map(|name| format!(", {name}"))
                .unwrap_or_default();
            (format!("run:{}", run.id), label(&format!("{:?}: {}{file}", run.status, run.automation)))
        };
        Self {
            activity,
            runnable: runnable.into_iter().take(MOST_AUTOMATIONS).map(start).collect(),
            latest: latest.into_iter().map(open).collect(),
        }
    }
}

/// Notify the result whenever something has changed.
pub fn start(app: &AppHandle, client: &Arc<Client>) -> Arc<Notify> {
    let (changes, own) = (Arc::new(Notify::new()), client.clone());
    let builder = TrayIconBuilder::new()
        .on_menu_event(move |app, event| drop(async_runtime::spawn(perform(app.clone(), own.clone(), event.id.0))))
        .on_tray_icon_event(|tray, event| {
            if matches!(event, TrayIconEvent::Click { button: tauri::tray::MouseButton::Left, .. }) {
                window::raise(tray.app_handle());
            }
        })
        .show_menu_on_left_click(false);
    // A desktop with no tray is no fault: the window is then all there is.
    if let Ok(tray) = builder.build(app) {
        async_runtime::spawn(keep_current(tray, client.clone(), changes.clone()));
    }
    changes
}

async fn keep_current(tray: TrayIcon, client: Arc<Client>, changes: Arc<Notify>) {
    let mut shown = None;
    loop {
        changes.notified().await;
        let now = client.call(api::GetOverview {}).await.ok().map(Contents::from);
        if let Some(now) = now.filter(|now| shown.as_ref() != Some(now)) {
            shown = show(&tray, &now).ok().map(|()| now);
        }
        tokio::time::sleep(BETWEEN_UPDATES).await;
    }
}

fn show(tray: &TrayIcon, contents: &Contents) -> tauri::Result<()> {
    let (app, title) =
        (tray.app_handle(), format!("Filewright: {}", format!("{:?}", contents.activity).to_lowercase()));
    tray.set_menu(Some(menu(app, contents)?))?;
    tray.set_icon(app.default_window_icon().map(|plain| badge::icon_for(contents.activity, plain)))?;
    // Elsewhere a title would stand beside the icon.
    tray.set_title(Some(&title).filter(|_| cfg!(target_os = "linux")))?;
    tray.set_tooltip(Some(title))
}

fn menu(app: &AppHandle, Contents { activity, runnable, latest }: &Contents) -> tauri::Result<Menu<Wry>> {
    let run_now = runnable.iter().fold(SubmenuBuilder::new(app, "Run now"), |menu, (id, text)| menu.text(id, text));
    let menu = MenuBuilder::new(app)
        .text("open", "Open Filewright")
        .item(&run_now.enabled(!runnable.is_empty()).build()?)
        .separator();
    let menu = latest.iter().fold(menu, |menu, (id, text)| menu.text(id, text));
    let (id, text) = if *activity == Activity::Paused { ("resume", "Resume all") } else { ("pause", "Pause all") };
    if latest.is_empty() { menu } else { menu.separator() }.text(id, text).text("quit", "Quit").build()
}

async fn perform(app: AppHandle, client: Arc<Client>, item: String) {
    let (action, subject) = item.split_once(':').unwrap_or((&item, ""));
    let name = subject.to_owned();
    let done: Result<()> = match action {
        "start" => {
            client.call(api::StartRun { event: None, name, file: None, params: Default::default() }).await.map(drop)
        }
        "poll" => client.call(api::Poll { name, since: None }).await.map(drop),
        "pause" | "resume" => client
            .call(api::SetSettings { settings: serde_json::json!({"enabled": action == "resume"}) })
            .await
            .map(drop),
        "quit" => return app.exit(0),
        _ => return subject.parse().map_or_else(|_| window::raise(&app), |run| window::open_run(&app, run)),
    };
    if let Err(error) = done {
        notifications::show(&app, "That did not work".to_owned(), error.message, None);
    }
}
