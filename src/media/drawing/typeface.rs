//! The typeface of some lettering, and how a level names one.

use serde_json::{Value as Json, json};

use super::{
    font::Font,
    lettering::LONGEST,
    picture::{Lettering, Mark, Picture},
    strokes::Strokes,
};
use crate::format::{
    Problem,
    error::one_of,
    reader::{Node, Reader, Value},
    values::FileName,
};

const BUILT_IN: [(&str, Option<Strokes>); 8] = [
    ("plain", None),
    ("block", Some(Strokes::Block)),
    ("chisel", Some(Strokes::Chisel)),
    ("deco", Some(Strokes::Deco)),
    ("gothic", Some(Strokes::Gothic)),
    ("marquee", Some(Strokes::Marquee)),
    ("neon", Some(Strokes::Neon)),
    ("slab", Some(Strokes::Slab)),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Typeface {
    #[default]
    Plain,
    Strokes(Strokes),
    File(FileName),
}

impl Typeface {
    pub fn file(&self) -> Option<&FileName> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

impl Value for Typeface {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        let name = String::read(node, key, reader)?;
        match BUILT_IN.iter().find(|(known, _)| *known == name) {
            Some((_, strokes)) => Ok(strokes.map_or(Self::Plain, Self::Strokes)),
            None if name.contains('.') => FileName::read(node, key, reader).map(Self::File),
            None => {
                let help = one_of(BUILT_IN.iter().map(|(name, _)| *name));
                let problem = Problem::at(node.span(), format!("unknown typeface `{name}`"));
                Err(problem.with_help(format!("{help}, or name a font file such as \"title.ttf\"")))
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": BUILT_IN.map(|(name, _)| name) })
    }
}

impl Picture {
    /// Sets some lettering in a `typeface`, whose `font` is given if it is a file. Lettering that this
    /// cannot set is plain.
    pub(crate) fn letter(
        &mut self,
        lettering: &Lettering,
        typeface: &Typeface,
        font: Option<&Font>,
    ) {
        let short = || Lettering {
            words: lettering.words.chars().take(LONGEST).collect(),
            ..lettering.clone()
        };
        let drawn = match typeface {
            Typeface::Plain => None,
            Typeface::Strokes(strokes) => strokes.draw(&short()),
            Typeface::File(_) => font.and_then(|font| font.draw(&short())),
        };
        match drawn {
            Some(drawn) => self.place(drawn, lettering.at, lettering.angle.to_radians()),
            None => self.marks.push(Mark::Words(lettering.clone())),
        }
    }
}
