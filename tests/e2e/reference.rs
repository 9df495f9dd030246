//! Writes `docs/reference.md` from the model's schema, and fails when the page is stale.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::app::App;

const HEAD: &str = "<!-- Made from the Rust types by ./scripts/generate. Do not edit. -->

# Reference

Every field of a [workspace file](workspace.md). One in **bold** is required. `filewright schema` prints the same for
editors.
";

struct Schema<'a> {
    definitions: &'a Value,
    /// Those that a table so far has linked to.
    linked: BTreeSet<String>,
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn about(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ").replace('|', r"\|")
}

/// `ReadOptions` as `Read options`.
fn title(name: &str) -> String {
    let name = name.replace("OAuth2", "Oauth2");
    let spaced = name.chars().enumerate().map(|(index, char)| match index > 0 && char.is_uppercase() {
        true => format!(" {}", char.to_lowercase()),
        false => char.to_string(),
    });
    spaced.collect::<String>().replace("Oauth2", "OAuth2").replace("oauth2", "OAuth2")
}

impl<'a> Schema<'a> {
    fn target(&self, schema: &'a Value) -> Option<(&'a str, &'a Value)> {
        let reference = schema.get("$ref").or(schema["anyOf"][0].get("$ref"))?;
        reference.as_str()?.strip_prefix("#/$defs/").map(|name| (name, &self.definitions[name]))
    }

    fn takes(&mut self, schema: &'a Value) -> String {
        if let Some((name, target)) = self.target(schema).filter(|_| schema["anyOf"][1]["$ref"].is_null()) {
            let is_choice = target["enum"].is_array() || target["oneOf"][0]["type"] == "string";
            if is_choice
                || target["description"].is_null() && target["properties"].is_null() && target["oneOf"].is_null()
            {
                return self.takes(target);
            }
            self.linked.insert(name.to_owned());
            return format!("[{}](#{})", title(name), title(name).to_lowercase().replace(' ', "-"));
        }
        let choices = items(&schema["enum"]).iter().chain(schema.get("const"));
        let mut words: Vec<String> = choices.filter_map(Value::as_str).map(|word| format!("`{word}`")).collect();
        let others = items(&schema["oneOf"]).iter().chain(items(&schema["anyOf"])).filter(|own| own["type"] != "null");
        words.extend(others.map(|other| self.takes(other)));
        match items(&schema["type"]).first().unwrap_or(&schema["type"]).as_str() {
            _ if !words.is_empty() => words.join(", "),
            Some("array") => format!("List of: {}", self.takes(&schema["items"])),
            Some("object") => format!("By name: {}", self.takes(&schema["additionalProperties"])),
            Some("boolean") => "`true`, `false`".to_owned(),
            Some("integer" | "number") => "Number".to_owned(),
            _ => "Text".to_owned(),
        }
    }

    fn fields(&mut self, object: &'a Value) -> String {
        let object = self
            .target(object)
            .filter(|_| object["properties"].as_object().is_none_or(|own| own.len() < 2))
            .map_or(object, |(_, target)| target);
        let object = self.target(object).map_or(object, |(_, target)| target);
        let fields = object["properties"].as_object().into_iter().flatten().filter(|(name, _)| *name != "type");
        let row = |(name, field): (&String, &'a Value)| {
            let mark = if items(&object["required"]).contains(&name.as_str().into()) { "**" } else { "" };
            let own = Some(about(field)).filter(|text| !text.is_empty());
            let meaning = own.or_else(|| Some(about(self.target(field)?.1))).unwrap_or_default();
            let default = field
                .get("default")
                .filter(|own| own.is_number() || own.is_boolean() || own.as_str().is_some_and(|text| !text.is_empty()));
            let default =
                default.map(|own| format!(" By default, `{}`.", own.to_string().trim_matches('"'))).unwrap_or_default();
            format!("| {mark}`{name}`{mark} | {} | {} |\n", self.takes(field), (meaning + &default).trim())
                .replace("|  |", "| |")
        };
        let rows: String = fields.map(row).collect();
        if rows.is_empty() { rows } else { format!("\n| Field | Takes | Meaning |\n| --- | --- | --- |\n{rows}") }
    }

    fn section(&mut self, heading: &str, schema: &'a Value) -> String {
        let about = Some(about(schema)).filter(|about| !about.is_empty()).map(|about| format!("\n{about}\n"));
        let mut text = format!("\n{heading}\n{}{}", about.unwrap_or_default(), self.fields(schema));
        for variant in items(&schema["oneOf"]) {
            let name = variant["properties"]["type"]["const"].as_str();
            text.extend(name.map(|name| self.section(&format!("### `{name}`"), variant)));
        }
        text
    }
}

#[test]
fn the_reference_is_fresh() {
    let root = App::new().json(&["schema"]).remove(0);
    let (definitions, mut sections) = (&root["$defs"], Vec::<(String, String)>::new());
    let mut schema = Schema { definitions, linked: BTreeSet::new() };
    let top = schema.section("## Workspace", &root);
    while let Some(name) = schema.linked.iter().find(|name| sections.iter().all(|(own, _)| own != *name)).cloned() {
        let text = schema.section(&format!("## {}", title(&name)), &definitions[&name]);
        sections.push((name, text));
    }
    let first = ["Automation", "Trigger", "Step", "Location", "ReadOptions", "Settings"];
    sections.sort_by_key(|(name, text)| {
        (first.iter().position(|own| own == name).unwrap_or(first.len()), !text.contains("| Field"), name.clone())
    });
    let sections: String = sections.into_iter().map(|(_, text)| text).collect();
    filewright_rig::keep_fresh("docs/reference.md", &format!("{HEAD}{top}{sections}"));
}
