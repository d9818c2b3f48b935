//! The codes of the mistakes of syntax that more than one place reports or looks for.

pub const UNBALANCED_BLOCKS: &str = "blocchi-sbilanciati";
pub const BLOCK_IN_BRACES: &str = "blocco-tra-graffe";
pub const FOREIGN_WORD: &str = "parola-estranea";
pub const FOREIGN_SYMBOL: &str = "simbolo-estraneo";
pub const BAD_NUMBER: &str = "numero-malformato";
pub const BAD_TEXT: &str = "testo-malformato";
pub const MISPLACED_EQUALS: &str = "uguale-fuori-posto";
pub const WRONG_HEADER: &str = "intestazione-sbagliata";
pub const WRONG_QUOTES: &str = "virgolette-sbagliate";
pub const MISSING_SEPARATOR: &str = "separatore-mancante";
pub const SPLIT_NAME: &str = "nome-spezzato";
pub const OTHER: &str = "sintassi";
pub const RESERVED_WORD: &str = "parola-riservata";
pub const SWITCH: &str = "scelta-tra-casi";
