//! What the page sends.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Result};
use crate::grade::Class;
use crate::grade::corrections::{Basis, Subject};
use crate::grade::verdict::Decision;

/// The fields of a query or of a form, in order.
pub struct Form(Vec<(String, String)>);

/// The button with which a form was sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Button {
    /// Takes the fields as they are. It also stands for a form that names no button.
    Save,
    /// Takes the proposal, whatever points have been typed.
    Accept,
    /// Gives 0 to a student who was there and handed in nothing.
    Present,
    LeaveOut,
    TakeBack,
}

/// One student's line as the page showed it. A decision holds only if it is still so.
#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub subject: Subject,
    pub decision: Option<Decision>,
    basis: Basis,
}

impl Form {
    pub fn parse(encoded: &[u8]) -> Form {
        Form(form_urlencoded::parse(encoded).into_owned().collect())
    }

    /// Empty if it is not there.
    pub fn field(&self, name: &str) -> &str {
        self.fields(name).next().unwrap_or_default()
    }

    pub fn button(&self) -> Button {
        match self.field("azione") {
            "accetta" => Button::Accept,
            "presente" => Button::Present,
            "lascia" => Button::LeaveOut,
            "togli" => Button::TakeBack,
            _ => Button::Save,
        }
    }

    /// The address of the screen from which it was sent.
    pub fn page(&self) -> String {
        self.field("pagina").into()
    }

    fn fields(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The lines that the teacher has ticked.
    pub fn chosen(&self, class: &Class) -> Result<Vec<Shown>> {
        let chosen: Vec<Shown> = self
            .fields("chi")
            .map(serde_json::from_str)
            .collect::<std::result::Result<_, _>>()
            .map_err(|_| outdated())?;
        let is_current =
            |Shown { subject, basis, .. }: &Shown| subject.is_in(class) && subject.basis(class) == *basis;
        if chosen.is_empty() {
            Err(Diagnostic::usage("non hai scelto nessuno studente"))
        } else if chosen.iter().all(is_current) {
            Ok(chosen)
        } else {
            Err(outdated())
        }
    }
}

pub fn outdated() -> Diagnostic {
    Diagnostic::usage("nel frattempo i risultati sono cambiati")
        .help("guarda come sono adesso, e decidi di nuovo")
}

impl Shown {
    /// The value of the line's box.
    pub fn encoded(subject: Subject, decision: Option<Decision>, class: &Class) -> String {
        let shown = Shown { basis: subject.basis(class), subject, decision };
        let json = serde_json::to_string(&shown).expect("it is plain data");
        // All but ASCII is escaped: a page would show a control character in an id as a symbol.
        json.encode_utf16()
            .map(|unit| if unit < 0x7F { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") })
            .collect()
    }
}

/// A page's address, from any other's.
pub fn link(page: &str, fields: &[(&str, &str)]) -> String {
    format!("{page}?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
}
