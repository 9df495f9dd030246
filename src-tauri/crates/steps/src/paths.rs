//! Paths as steps write them.

use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::{Error, Result};
use filewright_storage::{FileName, Place, RootedPath};
use filewright_template::{Part, Template};

use crate::Scope;

/// `location:/a/{{b}}`. The location is always written out: a value from a file cannot choose one.
#[derive(Clone, Debug, PartialEq)]
pub struct PathTemplate(Template);

filewright_base::text_field!(
    PathTemplate,
    "A path as location:/a/b.csv or /a/b.csv, with {{ }}. A last / means a folder."
);

impl PathTemplate {
    pub fn template(&self) -> &Template {
        &self.0
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.0.parts().last(), Some(Part::Text(text)) if text.ends_with('/'))
    }

    pub fn location(&self) -> Option<&str> {
        Place::split_location(self.0.fixed_start()).0
    }

    /// The place, and whether the path ends with `/`.
    pub fn render(&self, scope: Scope<'_>, otherwise: Option<&str>) -> Result<(Place, bool)> {
        let text = self.0.render(&Scope { in_path: true, ..scope })?;
        if self.location().is_none() {
            RootedPath::parse(&text)?;
        }
        Ok((Place::parse(&text, otherwise)?, text.ends_with('/')))
    }

    /// A path to something that exists. An empty value must not turn it into the path of some folder above.
    pub fn render_source(&self, scope: Scope<'_>, otherwise: Option<&str>) -> Result<Place> {
        let is_slashes = |part: &&Part| matches!(part, Part::Text(text) if text.trim_matches('/').is_empty());
        let ends_in_value =
            matches!(self.0.parts().iter().rfind(|part| !is_slashes(part)), Some(Part::Expression { .. }));
        let text = self.0.render(&Scope { in_path: true, ..scope })?;
        let slashes = |text: &str| text.len() - text.trim_end_matches('/').len();
        let written = self.0.to_string();
        // `file.parent_folder` is empty for a file in the root.
        let has_gap =
            text.matches("//").count() > written.matches("//").count() + written.matches("file.parent_folder").count();
        if has_gap || ends_in_value && slashes(&text) > slashes(&written) {
            return Err(Error::failed(format!("`{self}` gives `{text}`, in which a name is empty")));
        }
        Ok(self.render(scope, otherwise)?.0)
    }

    /// Where a file of that name goes.
    pub fn render_target(&self, scope: Scope<'_>, otherwise: Option<&str>, name: Option<FileName>) -> Result<Place> {
        let (place, is_folder) = self.render(scope, otherwise)?;
        Ok(name.filter(|_| is_folder).map(|name| place.join(&name)).unwrap_or(place))
    }
}

impl FromStr for PathTemplate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let template: Template = text.parse()?;
        let start = Place::split_location(template.fixed_start()).1;
        // Of the variables, only these can hold a leading `/`.
        let may_be_rooted = |part: &Part| match part {
            Part::Expression { expression, .. } => {
                expression.as_plain_path().is_none_or(|path| ["data", "params", "steps"].contains(&path[0].as_str()))
            }
            Part::Text(_) => false,
        };
        let first_value = template.parts().iter().find(|part| matches!(part, Part::Expression { .. }));
        let is_rooted = start.starts_with('/') || start.is_empty() && first_value.is_some_and(may_be_rooted);
        if !is_rooted {
            return Err(Error::refused(format!("`{text}` must start with `/`, or with a location as in `partner:/`")));
        }
        let fixed_folders = if template.as_fixed().is_some() {
            start
        } else {
            start.rsplit_once('/').map_or("", |(folders, _)| folders)
        };
        RootedPath::parse(&format!("/{fixed_folders}"))?;
        Ok(Self(template))
    }
}

impl Display for PathTemplate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The file that a step works on.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    /// The last file that a step produced, else the trigger's.
    #[default]
    Previous,
    Trigger,
    Path(PathTemplate),
}

filewright_base::text_field!(
    Source,
    "previous (the last file that a step produced, else the trigger's), trigger, or a path."
);

impl Source {
    pub fn may_be_trigger(&self) -> bool {
        !matches!(self, Self::Path(_))
    }
    pub fn in_words(&self) -> String {
        match self {
            Self::Previous => "the file".to_owned(),
            Self::Trigger => "the original file".to_owned(),
            Self::Path(path) => path.to_string(),
        }
    }
}

impl FromStr for Source {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "previous" => Ok(Self::Previous),
            "trigger" => Ok(Self::Trigger),
            _ if !text.contains(['/', '{']) => {
                Err(Error::refused(format!("`{text}` must be `previous`, `trigger` or a path that starts with `/`")))
            }
            _ => text.parse().map(Self::Path),
        }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Previous => f.write_str("previous"),
            Self::Trigger => f.write_str("trigger"),
            Self::Path(path) => path.fmt(f),
        }
    }
}
