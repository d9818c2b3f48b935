//! C's numbers, truth values and characters.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// With the sizes of 64-bit Linux.
    Integer {
        name: &'static str,
        bits: u32,
        signed: bool,
    },
    Float,
    Double,
    Bool,
    Char,
}

const INTEGERS: [(&str, u32, bool); 19] = [
    ("signed char", 8, true),
    ("unsigned char", 8, false),
    ("short", 16, true),
    ("unsigned short", 16, false),
    ("int", 32, true),
    ("unsigned", 32, false),
    ("long", 64, true),
    ("unsigned long", 64, false),
    ("long long", 64, true),
    ("unsigned long long", 64, false),
    ("size_t", 64, false),
    ("int8_t", 8, true),
    ("uint8_t", 8, false),
    ("int16_t", 16, true),
    ("uint16_t", 16, false),
    ("int32_t", 32, true),
    ("uint32_t", 32, false),
    ("int64_t", 64, true),
    ("uint64_t", 64, false),
];

impl Scalar {
    pub fn c_name(self) -> &'static str {
        match self {
            Scalar::Integer { name, .. } => name,
            Scalar::Float => "float",
            Scalar::Double => "double",
            Scalar::Bool => "bool",
            Scalar::Char => "char",
        }
    }

    /// Takes the words of a type in any order, without `const`.
    pub(super) fn from_words(words: &[&str]) -> Option<Scalar> {
        let has = |word| words.contains(&word);
        let is_redundant = |word: &&str| *word == "int" || (*word == "signed" && !has("char"));
        let mut essential: Vec<&str> = words.iter().copied().filter(|word| !is_redundant(word)).collect();
        essential.sort_by_key(|word| !word.ends_with("signed"));
        let name = if essential.is_empty() && !words.is_empty() { "int".into() } else { essential.join(" ") };
        let integer = INTEGERS.iter().find(|(known, ..)| *known == name);
        match (&*name, integer) {
            (_, Some(&(name, bits, signed))) => Some(Scalar::Integer { name, bits, signed }),
            ("float", _) => Some(Scalar::Float),
            ("double", _) => Some(Scalar::Double),
            ("bool" | "_Bool", _) => Some(Scalar::Bool),
            ("char", _) => Some(Scalar::Char),
            _ => None,
        }
    }
}
