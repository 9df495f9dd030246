use std::sync::Arc;

pub type Text = compact_str::CompactString;

/// What records, variables and results are made of: JSON, with every digit of an integer kept.
/// It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    /// The digits of an integer that `f64` cannot hold.
    LargeInteger(Arc<str>),
    Text(Text),
    List(Arc<[Value]>),
    Object(Arc<Object>),
}

/// Named values, in order. The records of a table share one list of names.
#[derive(Debug, PartialEq)]
pub struct Object {
    names: Arc<[Text]>,
    values: Vec<Value>,
}

impl Object {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(self.names.iter().position(|own| own == name)?)
    }

    pub fn names(&self) -> &Arc<[Text]> {
        &self.names
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Text, &Value)> {
        self.names.iter().zip(&self.values)
    }
}

impl Value {
    /// The largest integer that `f64` tells from both of its neighbours.
    pub const MAX_EXACT: u64 = (1 << 53) - 1;

    pub fn record(names: Arc<[Text]>, values: Vec<Value>) -> Self {
        Self::Object(Arc::new(Object { names, values }))
    }

    pub fn object<N: Into<Text>>(fields: impl IntoIterator<Item = (N, Value)>) -> Self {
        let (names, values): (Vec<Text>, _) = fields.into_iter().map(|(name, value)| (name.into(), value)).unzip();
        Self::record(names.into(), values)
    }

    /// Reads a number as JSON spells it.
    pub fn number(spelling: &str) -> Option<Self> {
        let number = spelling.parse::<f64>().ok()?;
        let digits = spelling.strip_prefix('-').unwrap_or(spelling);
        if number.abs() > Self::MAX_EXACT as f64 && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let sign = if number < 0.0 { "-" } else { "" };
            return Some(Self::LargeInteger(format!("{sign}{}", digits.trim_start_matches('0')).into()));
        }
        number.is_finite().then_some(Self::Number(number))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        match self {
            Self::Object(object) => object.get(name),
            _ => None,
        }
    }

    /// As a row of a table, in which what is no object is the one column `value`.
    pub fn into_object(self) -> Arc<Object> {
        match self {
            Self::Object(object) => object,
            other => Arc::new(Object { names: ["value".into()].into(), values: vec![other] }),
        }
    }

    /// The same value with `change` applied to all text in it.
    pub fn map_text(&self, change: &impl Fn(&str) -> String) -> Self {
        match self {
            Self::Text(text) => change(text).into(),
            Self::List(items) => Self::List(items.iter().map(|item| item.map_text(change)).collect()),
            Self::Object(object) => {
                Self::object(object.iter().map(|(name, value)| (change(name), value.map_text(change))))
            }
            other => other.clone(),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}
