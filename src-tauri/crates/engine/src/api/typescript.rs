//! Writes the window's types from the Rust ones, and fails when the file is stale.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

pub struct Types {
    config: Config,
    declarations: BTreeMap<String, String>,
    calls: String,
}

impl Types {
    pub fn call<Params: TS + 'static, Answer: TS + 'static>(&mut self, method: &str) {
        Params::visit_dependencies(self);
        self.visit::<Answer>();
        let params = Params::inline(&self.config).replace("Record<symbol, never>", "Record<string, never>");
        self.calls += &format!("{method}: {{ params: {params}; answer: {} }};\n", Answer::name(&self.config));
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() && !self.declarations.contains_key(&T::ident(&self.config)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.declarations.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_windows_types_are_fresh() {
    let mut types =
        Types { config: Config::new().with_large_int("number"), declarations: BTreeMap::new(), calls: String::new() };
    super::describe_calls(&mut types);
    types.visit::<super::Event>();
    types.visit::<filewright_base::Error>();
    types.visit::<crate::model::Workspace>();
    let declarations = types.declarations.into_values().collect::<Vec<_>>().join("\n");
    let text = format!(
        "// Made from the Rust types by ./scripts/generate. Do not edit.\n\n{declarations}\nexport type Calls = {{\n{}}};\n",
        types.calls
    );
    filewright_rig::keep_fresh("ui/src/api/generated.ts", &text);
}
