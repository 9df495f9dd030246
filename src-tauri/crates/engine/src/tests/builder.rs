//! What the builder asks of the core.

use super::*;
use crate::api::{self, Sample, TemplateContext, TemplateKind};

#[tokio::test]
async fn every_mistake_of_a_draft_is_on_its_field_and_every_sound_part_has_its_sentence() {
    let bench = Bench::new();
    bench.define(json!({"type": "manual"}), json!([])).await;
    let branch = json!([{"type": "copy"}, {"type": "move", "to": "/{{steps.post.status}}/{{file.nme}}"}]);
    let steps = json!([{"type": "webhook", "id": "post", "url": "nonsense"}, {"type": "if", "condition": "1 +", "else": branch}]);
    let automation = json!({"name": "Draft", "trigger": {"type": "file", "folder": "disk:/in", "extensions": ["csv", "txt"]}, "steps": steps});
    let checked = bench.client.call(api::CheckDraft { automation }).await.unwrap();
    let fields: Vec<_> = checked.errors.iter().filter_map(|error| error.field.as_deref()).collect();
    assert_eq!(fields, ["steps[0].url", "steps[1].condition", "steps[1].else[0]", "steps[1].else[1].to"]);
    assert_eq!(checked.sentences["trigger"], "When a .csv or .txt file arrives in disk:/in, checked every minute");
    assert_eq!(checked.sentences["steps[1].else[1]"], "Move the file to /{{steps.post.status}}/{{file.nme}}");
}

#[tokio::test]
async fn a_template_sees_the_sample_and_only_the_steps_before_its_own() {
    let bench = Bench::new();
    let sample = Sample { data: Some(r#"{"Order id": "7"}"#.to_owned()), line: Some(1), ..Sample::default() };
    let automation = json!({"steps": [{"id": "first"}, {"id": "own"}, {"id": "later"}]});
    let context = TemplateContext { automation, step: Some("own".to_owned()), sample };
    let offered = bench.client.call(api::ListCompletions { context: context.clone() }).await.unwrap();
    let has = |label: &str| offered.iter().any(|completion| completion.label == label);
    assert!(has("steps.first") && has("$uppercase") && !has("steps.later") && !has("error.message"));
    assert_eq!((offered[0].label.as_str(), offered[0].detail.as_str()), ("data.`Order id`", "7"));
    let url = api::TryTemplate {
        text: "https://example.com/{{data.`Order id` & ' a'}}".to_owned(),
        kind: TemplateKind::Url,
        context,
    };
    assert_eq!(bench.client.call(url).await.unwrap().result.unwrap(), "https://example.com/7%20a");
}

#[tokio::test]
async fn saving_renames_but_never_replaces_another_and_a_duplicate_has_no_authorization() {
    let bench = Bench::new();
    bench
        .define(
            json!({"type": "manual"}),
            json!([{"type": "webhook", "url": "https://example.com/", "authorization": "token"}]),
        )
        .await;
    let name = bench.client.call(api::Duplicate { name: "Job".to_owned() }).await.unwrap();
    let mut copy =
        serde_json::to_value(bench.client.call(api::GetAutomation { name: name.clone() }).await.unwrap()).unwrap();
    assert!(copy["steps"][0]["authorization"].is_null() && copy["enabled"] == false);
    for (new_name, errors) in [("Job", 1), ("Renamed", 0)] {
        copy["name"] = new_name.into();
        let saved = bench
            .client
            .call(api::SaveAutomation { automation: copy.clone(), replaces: Some(name.clone()) })
            .await
            .unwrap();
        assert_eq!(saved.errors.len(), errors);
    }
    let names: Vec<_> =
        bench.client.call(ListAutomations {}).await.unwrap().into_iter().map(|summary| summary.name).collect();
    assert_eq!(names, ["Job", "Renamed"]);
}

#[tokio::test]
async fn a_draft_outlasts_a_restart_and_is_sealed() {
    let mut bench = Bench::new();
    let draft = json!({"authorization": "typed-into-yaml"});
    bench.client.call(api::KeepDraft { key: "new:1".to_owned(), draft: draft.clone() }).await.unwrap();
    bench.restart().await;
    assert!(!filewright_rig::tree(&bench.folder.path().join("home")).concat().contains("typed-into-yaml"));
    assert_eq!(bench.client.call(api::ListDrafts {}).await.unwrap()[0].draft, draft);
}

#[tokio::test]
async fn a_test_sends_its_one_step_once_wherever_that_is() {
    let (bench, receiver) = (Bench::new(), filewright_rig::Receiver::start());
    let sending = |id: &str, body: &str| {
        let mut step = receiver.step(body);
        step["id"] = id.into();
        step
    };
    let in_loop = json!({"type": "for_each", "items": "[7, 8]", "steps": [sending("looped", "data")]});
    let untaken = json!({"type": "if", "condition": "false", "then": [sending("untaken", "2")]});
    let (steps, on_error) =
        (json!([sending("other", "0"), in_loop, untaken]), json!([sending("lane", "error.message")]));
    let automation = json!({"name": "Draft", "trigger": {"type": "manual"}, "steps": steps, "on_error": on_error});
    for step in ["looped", "untaken", "lane"] {
        let test = api::SendTest { automation: automation.clone(), file: None, line: 1, step: step.to_owned() };
        assert_eq!(bench.client.call(test).await.unwrap().report.status, api::StepStatus::Succeeded);
    }
    assert_eq!(receiver.bodies(), json!([7, 2, "This is a test"]));
}
