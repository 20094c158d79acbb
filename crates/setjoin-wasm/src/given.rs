//! Reads the options that a caller gives, with errors in the caller's terms.
//!
//! serde-wasm-bindgen's reader names Rust types in its errors, ignores misspelt options, and links Rust's
//! float printing, which is a twentieth of the download.

use js_sys::{Object, Reflect};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use std::fmt;
use wasm_bindgen::prelude::*;

/// Reads a number, a word, or an object of them.
pub fn read<T: DeserializeOwned>(value: JsValue) -> Result<T, Mismatch> {
    T::deserialize(Given(value))
}

/// Why a value was refused.
#[derive(Debug)]
pub struct Mismatch(String);

impl Mismatch {
    /// The value called `name` is the one at fault.
    pub fn about(self, name: &str) -> Self {
        Self(format!("{name} {self}"))
    }

    /// The value should have been `what`.
    pub fn must_be(what: &str) -> Self {
        Self(format!("must be {what}"))
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn invalid_type(_: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self(format!("must be {expected}"))
    }

    fn invalid_value(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(word: &str, words: &'static [&'static str]) -> Self {
        Self(format!("must be one of {}, not \"{word}\"", words.join(", ")))
    }
}

struct Given(JsValue);

impl Given {
    fn whole(&self, most: u64) -> Result<u64, Mismatch> {
        let number = self.0.as_f64().filter(|&number| number >= 0.0 && number == (number as u64) as f64);
        let whole = number.map(|number| number as u64).filter(|&whole| whole <= most);
        whole.ok_or_else(|| Mismatch(format!("must be a whole number from 0 to {most}")))
    }

    fn text(&self) -> Result<String, Mismatch> {
        self.0.as_string().ok_or_else(|| Mismatch::must_be("a string"))
    }
}

impl<'de> de::Deserializer<'de> for Given {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| Mismatch::must_be("true or false"))?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_u32(self.whole(u32::MAX.into())? as u32)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_u64(self.whole(js_sys::Number::MAX_SAFE_INTEGER as u64)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_f64(self.0.as_f64().ok_or_else(|| Mismatch::must_be("a number"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_enum(self.text()?.as_str().into_deserializer())
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_map(Options::new(&self.0, names)?)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str string bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

/// The options that are not `undefined` and have yet to be read.
struct Options(Vec<(String, JsValue)>);

impl Options {
    fn new(object: &JsValue, names: &[&str]) -> Result<Self, Mismatch> {
        let mut options = Vec::new();
        for key in Object::keys(object.unchecked_ref::<Object>()) {
            let value = Reflect::get(object, &key).unwrap_or_default();
            let name = key.as_string().unwrap_or_default();
            if value.is_undefined() {
                continue;
            } else if !names.contains(&&*name) {
                let names = names.join(", ");
                return Err(Mismatch(format!("there is no option \"{name}\"; the options are {names}")));
            }
            options.push((name, value));
        }
        Ok(Self(options))
    }
}

impl<'de> MapAccess<'de> for Options {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mismatch> {
        self.0.last().map(|(name, _)| seed.deserialize(name.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mismatch> {
        let (name, value) = self.0.pop().unwrap_or_default();
        seed.deserialize(Given(value)).map_err(|mismatch| mismatch.about(&name).about("option"))
    }
}
