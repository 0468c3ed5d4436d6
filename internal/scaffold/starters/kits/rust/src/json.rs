//! Reads and writes JSON, so that the bot needs no crate. You should not need to change this file.

#![allow(dead_code, unused_imports, unused_macros)] // A game need not use all of it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Index;

/// A type that has a JSON form.
pub trait Codec: Default {
    /// Reads a value other than `null`.
    fn read(reader: &mut Reader) -> Result<Self, String>;

    fn write(&self, out: &mut String);

    /// Reports whether an optional key with this value is left out.
    fn is_empty(&self) -> bool {
        false
    }
}

/// Reads one of the game's types, or a `Json`.
pub fn from_str<T: Codec>(text: &str) -> Result<T, String> {
    let mut reader = Reader { text, at: 0 };
    let value = reader.value()?;
    match reader.peek() {
        None => Ok(value),
        Some(_) => Err(reader.expected("the end")),
    }
}

/// Writes one of the game's types, or a `Json`.
pub fn to_string(value: &impl Codec) -> String {
    let mut out = String::new();
    value.write(&mut out);
    out
}

/// Any JSON value. Indexing gives `Null` where there is no such key or item.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    String(String),
    Array(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        match self {
            Json::Object(entries) => entries.get(key).unwrap_or(&Json::Null),
            _ => &Json::Null,
        }
    }
}

impl Index<usize> for Json {
    type Output = Json;

    fn index(&self, index: usize) -> &Json {
        match self {
            Json::Array(items) => items.get(index).unwrap_or(&Json::Null),
            _ => &Json::Null,
        }
    }
}

/// A position in JSON text.
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    /// Reads a value. `null` gives the type's default.
    pub fn value<T: Codec>(&mut self) -> Result<T, String> {
        if self.accept("null") {
            Ok(T::default())
        } else {
            T::read(self)
        }
    }

    /// Reads an object, calling `read_value` after each key.
    pub fn object(
        &mut self,
        read_value: &mut dyn FnMut(&mut Self, &str) -> Result<(), String>,
    ) -> Result<(), String> {
        self.sequence("{", "}", &mut |reader| {
            let key = reader.string()?;
            reader.expect(":")?;
            read_value(reader, &key)
        })
    }

    /// Reads a string, which is copied only if it has escapes.
    pub fn string(&mut self) -> Result<Cow<'a, str>, String> {
        self.expect("\"")?;
        let mut text = Cow::Borrowed(self.take_while(|byte| byte != b'"' && byte != b'\\'));
        while self.rest().starts_with('\\') {
            let text = text.to_mut();
            self.unescape(text)?;
            text.push_str(self.take_while(|byte| byte != b'"' && byte != b'\\'));
        }
        self.expect("\"")?;
        Ok(text)
    }

    fn unescape(&mut self, into: &mut String) -> Result<(), String> {
        into.push(match self.rest().as_bytes().get(1) {
            Some(b'u') => return self.unescape_utf16(into),
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{c}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            Some(&byte @ (b'"' | b'\\' | b'/')) => byte.into(),
            _ => return Err(self.expected("an escape")),
        });
        self.at += 2;
        Ok(())
    }

    /// Reads a whole run of `\uXXXX`, since a character may take two.
    fn unescape_utf16(&mut self, into: &mut String) -> Result<(), String> {
        let mut units = Vec::new();
        while let Some(rest) = self.rest().strip_prefix("\\u") {
            let unit = rest
                .get(..4)
                .and_then(|hex| u16::from_str_radix(hex, 16).ok());
            units.push(unit.ok_or_else(|| self.expected("four hex digits"))?);
            self.at += 6;
        }
        into.push_str(&String::from_utf16_lossy(&units));
        Ok(())
    }

    fn sequence(
        &mut self,
        open: &str,
        close: &str,
        read_item: &mut dyn FnMut(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        self.expect(open)?;
        if self.accept(close) {
            return Ok(());
        }
        loop {
            read_item(self)?;
            if !self.accept(",") {
                return self.expect(close);
            }
        }
    }

    fn number(&mut self) -> &'a str {
        self.peek();
        self.take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E'))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(|&byte| wanted(byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// Skips white space, and returns the byte after it.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(byte) if byte.is_ascii_whitespace() => self.at += 1,
                other => return other.copied(),
            }
        }
    }

    /// Consumes a token if it comes next.
    fn accept(&mut self, token: &str) -> bool {
        let found = self.peek() == token.bytes().next()
            && (token.len() == 1 || self.rest().starts_with(token));
        if found {
            self.at += token.len();
        }
        found
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.accept(token) {
            Ok(())
        } else {
            Err(self.expected(token))
        }
    }

    fn expected(&self, what: &str) -> String {
        format!("expected {what} at '{:.40}'", self.rest())
    }
}

pub fn write_str(text: &str, out: &mut String) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\0'..='\u{1f}' => write!(out, "\\u{:04x}", u32::from(c)).unwrap(),
            _ => out.push(c),
        }
    }
    out.push('"');
}

/// Writes a key, after a comma unless it is its object's first.
pub fn write_key(key: &str, out: &mut String) {
    if !out.ends_with('{') {
        out.push(',');
    }
    write_str(key, out);
    out.push(':');
}

fn write_array<T: Codec>(items: &[T], out: &mut String) {
    out.push('[');
    for (i, item) in items.iter().enumerate() {
        if i > 0 {
            out.push(',');
        }
        item.write(out);
    }
    out.push(']');
}

impl Codec for bool {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        if reader.accept("true") {
            return Ok(true);
        }
        reader.expect("false").map(|()| false)
    }

    fn write(&self, out: &mut String) {
        out.push_str(if *self { "true" } else { "false" });
    }

    fn is_empty(&self) -> bool {
        !self
    }
}

macro_rules! json_integers {
    ($($integer:ty),*) => {$(
        impl Codec for $integer {
            fn read(reader: &mut Reader) -> Result<Self, String> {
                let number = reader.number();
                // The cast saturates, so a number that is too large is read as the largest.
                let value = number.parse().or_else(|_| number.parse().map(|n: f64| n as Self));
                value.map_err(|_| reader.expected("a number"))
            }

            fn write(&self, out: &mut String) {
                write!(out, "{self}").unwrap();
            }

            fn is_empty(&self) -> bool {
                *self == 0
            }
        }
    )*};
}

json_integers!(i32, i64, u64, usize);

impl Codec for f64 {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        let number = reader.number();
        number.parse().map_err(|_| reader.expected("a number"))
    }

    fn write(&self, out: &mut String) {
        if self.is_finite() {
            write!(out, "{self:?}").unwrap();
        } else {
            out.push_str("NaN"); // bout passes, and says why in the next turn's errors.
        }
    }

    fn is_empty(&self) -> bool {
        *self == 0.0
    }
}

impl Codec for String {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        reader.string().map(Cow::into_owned)
    }

    fn write(&self, out: &mut String) {
        write_str(self, out);
    }

    fn is_empty(&self) -> bool {
        String::is_empty(self)
    }
}

impl<T: Codec> Codec for Option<T> {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        T::read(reader).map(Some)
    }

    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }

    fn is_empty(&self) -> bool {
        self.is_none()
    }
}

impl<T: Codec> Codec for Box<T> {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        T::read(reader).map(Box::new)
    }

    fn write(&self, out: &mut String) {
        T::write(self, out);
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        let mut items = Vec::new();
        reader.sequence("[", "]", &mut |reader| {
            items.push(reader.value()?);
            Ok(())
        })?;
        Ok(items)
    }

    fn write(&self, out: &mut String) {
        write_array(self, out);
    }

    fn is_empty(&self) -> bool {
        Vec::is_empty(self)
    }
}

impl<T: Codec, const N: usize> Codec for [T; N]
where
    Self: Default,
{
    fn read(reader: &mut Reader) -> Result<Self, String> {
        let items = Vec::<T>::read(reader)?.try_into();
        items.map_err(|_| reader.expected(&format!("to have read {N} items")))
    }

    fn write(&self, out: &mut String) {
        write_array(self, out);
    }
}

impl<T: Codec> Codec for BTreeMap<String, T> {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        let mut entries = Self::new();
        reader.object(&mut |reader, key| {
            entries.insert(key.to_owned(), reader.value()?);
            Ok(())
        })?;
        Ok(entries)
    }

    fn write(&self, out: &mut String) {
        out.push('{');
        for (key, value) in self {
            write_key(key, out);
            value.write(out);
        }
        out.push('}');
    }

    fn is_empty(&self) -> bool {
        BTreeMap::is_empty(self)
    }
}

impl Codec for Json {
    fn read(reader: &mut Reader) -> Result<Self, String> {
        match reader.peek() {
            Some(b'{') => Codec::read(reader).map(Json::Object),
            Some(b'[') => Codec::read(reader).map(Json::Array),
            Some(b'"') => Codec::read(reader).map(Json::String),
            Some(b't' | b'f') => Codec::read(reader).map(Json::Bool),
            _ => {
                let number = reader.number();
                let int = number.parse().map(Json::Int);
                let value = int.or_else(|_| number.parse().map(Json::Float));
                value.map_err(|_| reader.expected("a value"))
            }
        }
    }

    fn write(&self, out: &mut String) {
        match self {
            Json::Null => out.push_str("null"),
            Json::Bool(value) => value.write(out),
            Json::Int(value) => write!(out, "{value}").unwrap(),
            Json::Float(value) => value.write(out),
            Json::String(value) => value.write(out),
            Json::Array(items) => items.write(out),
            Json::Object(entries) => entries.write(out),
        }
    }

    fn is_empty(&self) -> bool {
        matches!(self, Json::Null)
    }
}

/// Implements `Codec` for a struct, given each field's key. Other keys are ignored.
macro_rules! json_struct {
    (@is_written $value:expr) => { true };
    (@is_written $value:expr, omit_empty) => { !$crate::json::Codec::is_empty($value) };
    ($name:ident { $($key:literal => $field:ident $(($option:ident))?,)* }) => {
        impl $crate::json::Codec for $name {
            #[allow(unused_mut)] // A struct may have no fields.
            fn read(reader: &mut $crate::json::Reader) -> Result<Self, String> {
                let mut it = Self::default();
                reader.object(&mut |reader, key| match key {
                    $($key => reader.value().map(|value| it.$field = value),)*
                    _ => reader.value::<$crate::json::Json>().map(drop),
                })?;
                Ok(it)
            }

            fn write(&self, out: &mut String) {
                out.push('{');
                $(if json_struct!(@is_written &self.$field $(, $option)?) {
                    $crate::json::write_key($key, out);
                    $crate::json::Codec::write(&self.$field, out);
                })*
                out.push('}');
            }
        }
    };
}

/// Implements `Codec` for an enum, given each variant's string. Other strings are read as `Unset`.
macro_rules! json_enum {
    ($name:ident { $($text:literal => $variant:ident,)* }) => {
        impl $crate::json::Codec for $name {
            fn read(reader: &mut $crate::json::Reader) -> Result<Self, String> {
                Ok(match &*reader.string()? {
                    $($text => Self::$variant,)*
                    _ => Self::Unset,
                })
            }

            fn write(&self, out: &mut String) {
                match self {
                    $(Self::$variant => $crate::json::write_str($text, out),)*
                    Self::Unset => out.push_str("null"),
                }
            }

            fn is_empty(&self) -> bool {
                matches!(self, Self::Unset)
            }
        }
    };
}

pub(crate) use {json_enum, json_struct};
