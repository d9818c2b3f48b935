//! The saddle of a square matrix.

use std::cmp::Ordering;

/// The first `j` for which the maximum of row `j` equals the minimum of column `j`.
///
/// `rows` is square.
pub fn saddle<T: Copy>(rows: &[&[T]], compare: impl Fn(T, T) -> Ordering) -> Option<usize> {
    // The row's maximum is at least the diagonal cell and the column's minimum at most that cell,
    // so they are equal only if both are that cell.
    (0..rows.len()).find(|&j| {
        let cell = rows[j][j];
        rows[j].iter().all(|&other| compare(other, cell).is_le())
            && rows.iter().all(|row| compare(row[j], cell).is_ge())
    })
}
