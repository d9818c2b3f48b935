//! Splitting a pot into prizes.

/// The least pot that gives `count` different prizes: 1 + 2 + … + `count`.
pub fn least_pot(count: usize) -> u128 {
    count as u128 * (count as u128 + 1) / 2
}

/// Positive, strictly decreasing amounts that add up to `pot`, or `None` if there are none.
pub fn split(pot: u64, count: usize) -> Option<Vec<u64>> {
    if count == 0 {
        return (pot == 0).then(Vec::new);
    }
    let mut spare = u128::from(pot).checked_sub(least_pot(count))?;
    let weights = weights(count);
    let total: u128 = weights.iter().sum();
    // From the smallest up, each prize gets its share as far as the pot allows. Raising a prize
    // raises every larger one with it, which is what keeps them apart.
    let mut prizes = vec![0; count];
    let mut below = 0;
    for place in (0..count).rev() {
        let share = (u128::from(pot) * weights[place] + total / 2) / total;
        let wanted = if place == 0 { spare } else { share.saturating_sub(below + 1) };
        let raise = wanted.min(spare / (place as u128 + 1));
        spare -= raise * (place as u128 + 1);
        below += 1 + raise;
        prizes[place] = below as u64;
    }
    Some(prizes)
}

fn weights(count: usize) -> Vec<u128> {
    match count {
        2 => vec![65, 35],
        3 => vec![50, 30, 20],
        4 => vec![40, 27, 20, 13],
        5 => vec![35, 25, 18, 13, 9],
        6 => vec![32, 23, 17, 12, 9, 7],
        _ => (1..=count as u128).rev().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_pots_get_the_customary_shares() {
        assert_eq!(split(100, 3), Some(vec![50, 30, 20]));
        assert_eq!(split(100, 4), Some(vec![40, 27, 20, 13]));
    }

    #[test]
    fn every_possible_pot_is_split_and_no_other() {
        for count in 1..=12 {
            for pot in (0..400).chain([u64::MAX]) {
                let Some(prizes) = split(pot, count) else {
                    assert!(u128::from(pot) < least_pot(count));
                    continue;
                };
                assert_eq!((prizes.len(), prizes.iter().sum::<u64>()), (count, pot));
                assert!(prizes.is_sorted_by(|a, b| a > b) && prizes[count - 1] > 0, "{prizes:?}");
            }
        }
    }
}
