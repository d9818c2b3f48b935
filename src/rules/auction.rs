//! An ascending auction, as a state machine: the caller asks whose turn it is and reports the
//! answer. It moves no money and no cards.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bid {
    pub seat: usize,
    pub amount: i64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum BadBid {
    TooLow { least: i64 },
    TooHigh { purse: i64 },
}

pub struct Auction {
    /// What each seat can spend; `None` once it is out.
    purses: Vec<Option<i64>>,
    /// `None` once the next bid would be beyond any purse.
    least: Option<i64>,
    raise: i64,
    next_seat: usize,
    bids: Vec<Bid>,
}

impl Auction {
    pub fn new(purses: impl IntoIterator<Item = i64>, base: i64, raise: i64) -> Self {
        let purses = purses.into_iter().map(Some).collect();
        Self { purses, least: Some(base), raise, next_seat: 0, bids: Vec::new() }
    }

    pub fn bids(&self) -> &[Bid] {
        &self.bids
    }

    pub fn leading(&self) -> Option<Bid> {
        self.bids.last().copied()
    }

    /// Whom to ask, and the least that they may bid. `None` ends the auction.
    pub fn turn(&self) -> Option<Bid> {
        let least = self.least?;
        let leader = self.leading().map(|bid| bid.seat);
        // The least bid only rises, so whoever cannot pay it now never will.
        (self.next_seat..self.purses.len())
            .chain(0..self.next_seat)
            .find(|&seat| Some(seat) != leader && self.purses[seat].is_some_and(|purse| purse >= least))
            .map(|seat| Bid { seat, amount: least })
    }

    /// Takes the answer to a [`turn`](Self::turn): an amount, or `None` to pass.
    pub fn answer(&mut self, turn: Bid, amount: Option<i64>) -> Result<(), BadBid> {
        match (amount, self.purses[turn.seat]) {
            (Some(amount), _) if amount < turn.amount => return Err(BadBid::TooLow { least: turn.amount }),
            (Some(amount), Some(purse)) if amount > purse => return Err(BadBid::TooHigh { purse }),
            (Some(amount), _) => {
                self.bids.push(Bid { seat: turn.seat, amount });
                self.least = amount.checked_add(self.raise);
            }
            (None, _) => self.purses[turn.seat] = None,
        }
        self.next_seat = turn.seat + 1;
        Ok(())
    }
}
