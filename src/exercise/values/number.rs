//! A number as it was printed, and when it stands for another.

/// What `printf("%g")` and C++'s `cout` show unless told otherwise.
const DEFAULT_DIGITS: usize = 6;
/// Relative errors that come of computing in `float` and in `double`.
const FLOAT_NOISE: f64 = 1e-6;
const DOUBLE_NOISE: f64 = 1e-12;

#[derive(Clone, Debug)]
pub struct Number {
    pub value: f64,
    /// Without needless zeros, so that integers of any length compare exactly.
    digits: String,
    /// The place of the last digit shown: 2 for `7.50`, and -4 for `1.25e+06`.
    decimals: i32,
    significant: usize,
    has_exponent: bool,
}

impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        if self.has_exponent || other.has_exponent {
            self.value == other.value
        } else {
            self.digits == other.digits
        }
    }
}

impl Number {
    /// `whole` and `fraction` are digits.
    pub fn new(is_negative: bool, whole: &str, fraction: &str, exponent: Option<i16>) -> Number {
        let (kept_whole, kept_fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        let is_zero = kept_whole.is_empty() && kept_fraction.is_empty();
        let sign = if is_negative && !is_zero { "-" } else { "" };
        let digits = format!("{sign}0{kept_whole}.{kept_fraction}");
        Number {
            value: format!("{digits}0e{}", exponent.unwrap_or(0)).parse().unwrap_or(f64::NAN),
            digits,
            decimals: fraction.len() as i32 - i32::from(exponent.unwrap_or(0)),
            significant: [whole, fraction].concat().trim_start_matches('0').len(),
            has_exponent: exponent.is_some(),
        }
    }

    /// What `nan` and `inf` stand for: a number that is never the expected one.
    pub fn undefined() -> Number {
        Number { value: f64::NAN, digits: String::new(), decimals: 0, significant: 0, has_exponent: false }
    }

    pub fn has_decimals(&self) -> bool {
        self.decimals > 0
    }

    /// Whether it shows more decimals than a student's program would, as `0.3333333333333333` does.
    pub fn is_unrounded(&self) -> bool {
        self.decimals > DEFAULT_DIGITS as i32
    }

    /// Whether `printed` is this expected number: `7,00` is `7`, and `3.3333` is `3.33`.
    pub fn accepts(&self, printed: &Number, tolerance: Option<f64>) -> bool {
        let margin = tolerance.unwrap_or(0.0) + self.value.abs() * DOUBLE_NOISE;
        let is_near = (self.value - printed.value).abs() <= margin;
        self == printed || (self.has_decimals() && (is_near || self.is_rounding_of(printed)))
    }

    /// Whether `precise` has more digits, and rounds to this. A tie may go either way.
    pub fn is_rounding_of(&self, precise: &Number) -> bool {
        let half_unit = 10_f64.powi(-self.decimals) / 2.0;
        let noise = (precise.value.abs() * FLOAT_NOISE).clamp(half_unit * 1e-9, half_unit / 10.0);
        precise.decimals > self.decimals && (self.value - precise.value).abs() <= half_unit + noise
    }

    /// Whether `printed` has too few digits through no choice of its author: `12345.7` for `12345.68`.
    pub fn is_cut_short_in(&self, printed: &Number) -> bool {
        let is_default_form = printed.has_exponent || printed.significant >= DEFAULT_DIGITS;
        let is_sensible = self.is_unrounded() && printed.has_decimals();
        (is_default_form || is_sensible) && printed.is_rounding_of(self)
    }

    /// Whether `printed` is one away in the last decimal, as after a tie that was rounded the other way.
    pub fn is_neighbour_of(&self, printed: &Number) -> bool {
        let unit = 10_f64.powi(-self.decimals);
        let has_same_form = self.has_decimals() && self.decimals == printed.decimals;
        has_same_form && (self.value - printed.value).abs() < 1.5 * unit
    }

    /// Whether `printed` shows this number of the input again, with any count of decimals.
    pub fn is_repeated_by(&self, printed: &Number) -> bool {
        let is_near = (self.value - printed.value).abs() <= self.value.abs() * FLOAT_NOISE;
        let is_real = printed.has_decimals() || printed.has_exponent;
        self == printed || (is_real && (is_near || printed.is_rounding_of(self)))
    }
}
