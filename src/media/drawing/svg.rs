//! Writes a picture as SVG.

use std::fmt::{self, Display, Write};

use bevy::color::{ColorToPacked, Srgba};

use super::picture::{Ink, Lettering, Mark, Picture};
use crate::geometry::Polyline;

pub(super) const FONT: &str = "Noto Sans";

/// The width of an outline, half of which is hidden, as a share of the font's size.
pub(super) const OUTLINE: f64 = 0.2;

impl Picture {
    /// Writes an SVG document whose unit is the millimetre.
    pub fn to_svg(&self, title: &str) -> String {
        let ([x, y], [width, height]) =
            (self.min.to_array().map(Short), (self.max - self.min).to_array().map(Short));
        let mut svg = Svg::default();
        svg.marks(&self.marks).expect("a string takes any text");
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
             viewBox=\"{x} {y} {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             fill-rule=\"evenodd\">\n<title>{}</title>\n{}</svg>\n",
            Escaped(title),
            svg.text
        )
    }
}

/// A document of one line of lettering, whose unit is the pixel.
pub(crate) fn of_lettering(lettering: &Lettering) -> String {
    let mut svg = Svg::default();
    svg.lettering(lettering).expect("a string takes any text");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1\" height=\"1\" stroke-linejoin=\"round\">{}</svg>",
        svg.text
    )
}

#[derive(Default)]
struct Svg {
    text: String,
    gradients: usize,
}

impl Svg {
    fn marks(&mut self, marks: &[Mark]) -> fmt::Result {
        marks.iter().try_for_each(|mark| match mark {
            Mark::Area(outlines, ink) => {
                let fill = self.ink("fill", ink)?;
                writeln!(self.text, "<path d=\"{}\" {fill}/>", Path(outlines))
            }
            Mark::Letters(outlines, ink) => {
                let fill = self.ink("fill", ink)?;
                writeln!(self.text, "<path d=\"{}\" fill-rule=\"nonzero\" {fill}/>", Path(outlines))
            }
            Mark::Line(line, width, ink) => {
                let (stroke, path) = (self.ink("stroke", ink)?, Path(std::slice::from_ref(line)));
                writeln!(
                    self.text,
                    "<path d=\"{path}\" fill=\"none\" stroke-width=\"{}\" {stroke}/>",
                    Short(*width)
                )
            }
            Mark::Disc(centre, radius, ink) => {
                let (fill, [x, y, radius]) =
                    (self.ink("fill", ink)?, [centre.x, centre.y, *radius].map(Short));
                writeln!(self.text, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {fill}/>")
            }
            Mark::Words(lettering) => self.lettering(lettering),
            Mark::Image(image, min, max) => {
                let ([x, y], [width, height]) =
                    (min.to_array().map(Short), (max - min).to_array().map(Short));
                writeln!(
                    self.text,
                    "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
                     preserveAspectRatio=\"none\" href=\"{}\"/>",
                    image.to_data_url()
                )
            }
            Mark::Framed(picture, min, max) => {
                let [[x, y], [width, height], [left, top], [across, down]] =
                    [*min, max - min, picture.min, picture.max - picture.min]
                        .map(|pair| pair.to_array().map(Short));
                writeln!(
                    self.text,
                    "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
                     viewBox=\"{left} {top} {across} {down}\" preserveAspectRatio=\"none\">"
                )?;
                self.marks(&picture.marks)?;
                writeln!(self.text, "</svg>")
            }
            Mark::Placed { at, angle, marks } => {
                let [x, y, angle] = [at.x, at.y, angle.to_degrees()].map(Short);
                writeln!(self.text, "<g transform=\"translate({x} {y}) rotate({angle})\">")?;
                self.marks(marks)?;
                writeln!(self.text, "</g>")
            }
        })
    }

    fn lettering(&mut self, lettering: &Lettering) -> fmt::Result {
        let Lettering { at, size, angle, spacing, .. } = *lettering;
        // The capitals are centred on the place.
        let half = 0.36 * size;
        let mut style = self.ink("fill", &Ink::blend(-half, half, &lettering.fill))?;
        if let Some(outline) = lettering.outline {
            let (stroke, width) = (self.ink("stroke", &outline.into())?, Short(OUTLINE * size));
            write!(style, " {stroke} stroke-width=\"{width}\" paint-order=\"stroke\"")?;
        }
        let slant = if lettering.italic { " skewX(-12)" } else { "" };
        let [x, y, size, angle, spacing, half] =
            [at.x, at.y, size, angle, spacing, half].map(Short);
        writeln!(
            self.text,
            "<text transform=\"translate({x} {y}) rotate({angle}){slant}\" y=\"{half}\" \
             font-family=\"{FONT}, sans-serif\" font-weight=\"bold\" font-size=\"{size}\" \
             letter-spacing=\"{spacing}\" text-anchor=\"middle\" fill-rule=\"nonzero\" {style}>{}</text>",
            Escaped(&lettering.words)
        )
    }

    /// The attributes that put `ink` in `property`, having defined any gradient that they name.
    fn ink(&mut self, property: &str, ink: &Ink) -> Result<String, fmt::Error> {
        let (element, place, stops) = match ink {
            Ink::Solid(color) => return Ok(paint(property, property, *color)),
            Ink::Blend { top, bottom, stops } => (
                "linearGradient",
                format!("x1=\"0\" x2=\"0\" y1=\"{}\" y2=\"{}\"", Short(*top), Short(*bottom)),
                stops,
            ),
            Ink::Glow { centre, radius, stops } => {
                let [x, y, radius] = [centre.x, centre.y, *radius].map(Short);
                ("radialGradient", format!("cx=\"{x}\" cy=\"{y}\" r=\"{radius}\""), stops)
            }
        };
        self.gradients += 1;
        let id = self.gradients;
        write!(self.text, "<{element} id=\"ink{id}\" gradientUnits=\"userSpaceOnUse\" {place}>")?;
        for &(share, color) in stops {
            write!(
                self.text,
                "<stop offset=\"{}\" {}/>",
                Short(share.into()),
                paint("stop-color", "stop", color)
            )?;
        }
        writeln!(self.text, "</{element}>")?;
        Ok(format!("{property}=\"url(#ink{id})\""))
    }
}

fn paint(property: &str, opacity: &str, color: Srgba) -> String {
    let [red, green, blue, alpha] = color.to_u8_array();
    let solid = format!("{property}=\"#{red:02x}{green:02x}{blue:02x}\"");
    if alpha == u8::MAX {
        solid
    } else {
        format!("{solid} {opacity}-opacity=\"{}\"", Short(color.alpha.into()))
    }
}

/// A number that is written with at most three decimals.
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        ((self.0 * 1000.0).round() / 1000.0 + 0.0).fmt(f)
    }
}

struct Path<'a>(&'a [Polyline]);

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in self.0 {
            for (index, point) in line.points.iter().enumerate() {
                write!(
                    f,
                    "{}{} {}",
                    if index == 0 { 'M' } else { ' ' },
                    Short(point.x),
                    Short(point.y)
                )?;
            }
            f.write_str(if line.closed { "Z" } else { "" })?;
        }
        Ok(())
    }
}

/// An author's words, which can never be taken for markup.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML cannot hold these at all.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}
