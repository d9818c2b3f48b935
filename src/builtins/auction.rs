//! `asta` and its three structures.

use std::cmp::Ordering;

use super::*;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, failure};
use crate::rules::auction::{Auction, BadBid, Bid};
use crate::runtime::Vm;
use crate::runtime::heap::{Handle, List, Record};

/// In the order of their shapes, which are the first in every program.
pub const STRUCTURES: &[Builtin] = BUILTINS.split_at(1).1;
const PLAYER: u32 = 0;
const CALL: u32 = 1;
const SALE: u32 = 2;
const MONEY_FIELD: usize = 1;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(asta(lotto, giocatori, base = "1", rilancio = "1", al_buio = "falso", contesto = "nulla")),
        "Mette all'asta una lista di carte tra i `Giocatore` dati, interpellati a turno: chi passa è fuori. Chi vince \
         paga e riceve il lotto. Il risultato è una `Vendita`, oppure `nulla` se nessuno offre.",
        (
            r#"asta(["Leone"], [Giocatore("Ada", 50, strategia: 30), Giocatore("Bea", 50, strategia: 20)]).prezzo"#,
            "21",
        ),
        auction,
    ),
    declare(
        signature!(Open Giocatore(nome, soldi, carte = "[]", strategia = "nulla", dati = "nulla")),
        "Chi partecipa a un'`asta`. La strategia è `nulla` (passa sempre), un intero (rilancia il minimo fino a quella \
         cifra) o una funzione `(giocatore, chiamata)` che dà un'offerta o `nulla`. In `dati` metti quello che vuoi.",
        (r#"Giocatore("Ada", 100).soldi"#, "100"),
        |call| {
            let cards =
                if call.argument(2) == Value::Unset { call.new_list(Vec::new())? } else { call.argument(2) };
            let fields = [
                call.argument(0),
                call.argument(1),
                cards,
                call.argument_or(3, Value::Nil),
                call.argument_or(4, Value::Nil),
            ];
            let player = call.new_record(PLAYER, &fields)?;
            Player::read(call, player).map(|_| player)
        },
    ),
    declare(
        signature!(Open Chiamata(quante, prezzo, minimo, in_testa, offerte, contesto)),
        "Quello che una strategia vede al suo turno. `quante` sono le carte del lotto, o `nulla` al buio; `prezzo` e \
         `in_testa` sono `nulla` prima della prima offerta; `minimo` è la più piccola offerta valida.",
        (r#"asta([1], [Giocatore("Ada", 9, strategia: (io, chiamata) => chiamata.minimo + 2)]).prezzo"#, "3"),
        |call| construct::<6>(call, CALL),
    ),
    declare(
        signature!(Open Vendita(vincitore, prezzo, offerte)),
        "Il risultato di un'`asta`: il `Giocatore` che ha vinto, quanto ha pagato e tutte le offerte, come `[nome, importo]`.",
        (r#"asta([1], [Giocatore("Ada", 9, strategia: 5)], base: 2).offerte"#, r#"[["Ada", 2]]"#),
        |call| construct::<3>(call, SALE),
    ),
];

fn construct<const FIELDS: usize>(call: &mut Call, shape: u32) -> Result<Value> {
    let fields: [Value; FIELDS] = std::array::from_fn(|field| call.argument(field));
    call.new_record(shape, &fields)
}

/// A `Giocatore` as it is now; a script may have put anything in its fields.
#[derive(Clone, Copy)]
struct Player {
    record: Handle<Record>,
    name: Value,
    money: i64,
    cards: Handle<List>,
    strategy: Value,
}

impl Player {
    fn read(call: &mut Call, value: Value) -> Result<Player> {
        let Value::Record(record) = value else { return Err(not_a_player(call, value)) };
        let (PLAYER, &[name, money, cards, strategy, _]) =
            (call.heap()[record].shape, call.heap().children(value))
        else {
            return Err(not_a_player(call, value));
        };
        let wrong = |field: &str, wanted: &str, found| {
            failure!(
                WRONG_ARGUMENT,
                "`{field}` di un `Giocatore` deve essere {wanted}, non {}",
                call.describe(found)
            )
        };
        if !name.is_text() {
            return Err(wrong("nome", "un testo", name));
        }
        if !(strategy == Value::Nil || strategy.is_integer() || strategy.is_function()) {
            return Err(wrong("strategia", "`nulla`, un intero o una funzione", strategy));
        }
        let Value::Int(money @ 0..) = money else {
            return Err(wrong("soldi", "un intero da 0 in su, di al più 18 cifre", money));
        };
        let Value::List(cards) = cards else { return Err(wrong("carte", "una lista", cards)) };
        // A strategy may put other values in the record's fields while the auction still uses these.
        call.root(name);
        call.root(strategy);
        Ok(Player { record, name, money, cards, strategy })
    }

    fn called(&self, vm: &Vm) -> String {
        shortened(&vm.text(self.name), 60)
    }
}

/// What every `Chiamata` of an auction says, whatever the bids.
#[derive(Clone, Copy)]
struct Announcement {
    /// How many cards the lot has, or `nulla` in a blind auction.
    size: Value,
    context: Value,
}

fn not_a_player(call: &Call, value: Value) -> Diagnostic {
    call.wrong_element(1, "solo dei `Giocatore`", value)
        .help("creali con la struttura predefinita: `Giocatore(\"Ada\", 100, strategia: 30)`")
}

fn auction(call: &mut Call) -> Result<Value> {
    let lot = elements(call, 0)?;
    if lot.is_empty() {
        return Err(call.wrong(0, "una lista non vuota"));
    }
    let at_least = |parameter, least: i64| match call.optional(parameter, Call::int)?.unwrap_or(1) {
        amount if amount < least => Err(call.wrong(parameter, &format!("un intero da {least} in su"))),
        amount => Ok(amount),
    };
    let (base, raise) = (at_least(2, 0)?, at_least(3, 1)?);
    let size = if call.flag(4)? { Value::Nil } else { lot.len().into() };
    let announcement = Announcement { size, context: call.argument_or(5, Value::Nil) };
    let players = read_players(call)?;

    let mut auction = Auction::new(players.iter().map(|player| player.money), base, raise);
    while let Some(turn) = auction.turn() {
        call.charge(1 + players.len() / 16)?;
        call.check_room(auction.bids().len() * 6 * VALUE_BYTES)?;
        let player = players[turn.seat];
        let amount = call.scoped(|vm| ask(vm, &auction, &players, turn, announcement))?;
        auction
            .answer(turn, amount)
            .map_err(|bad| bad_bid(call, &player, amount.unwrap_or_default(), bad))?;
    }
    sell(call, &lot, &auction, &players)
}

/// Moves the money and the cards, and gives the `Vendita`, or `nulla` if nobody has bid.
fn sell(call: &mut Call, lot: &[Value], auction: &Auction, players: &[Player]) -> Result<Value> {
    let Some(Bid { seat, amount }) = auction.leading() else { return Ok(Value::Nil) };
    // A strategy may have changed the winner's fields since the auction began.
    let winner = Player::read(call, Value::Record(players[seat].record))?;
    if winner.money < amount {
        return Err(bad_bid(call, &winner, amount, BadBid::TooHigh { purse: winner.money }));
    }
    let bids = bid_list(call, auction, players)?;
    let sale = call.new_record(SALE, &[Value::Record(winner.record), Value::Int(amount), bids])?;
    call.make_room(winner.cards, lot.len())?;
    call.heap_mut()[winner.cards].extend_from_slice(lot);
    call.heap_mut()[winner.record].fields[MONEY_FIELD] = Value::Int(winner.money - amount);
    Ok(sale)
}

/// As `Call::items`, but a text is refused.
fn elements(call: &mut Call, parameter: usize) -> Result<Vec<Value>> {
    call.list(parameter)?;
    call.items(parameter)
}

fn read_players(call: &mut Call) -> Result<Vec<Player>> {
    let (mut players, mut seen) = (Vec::new(), foldhash::HashSet::default());
    for value in elements(call, 1)? {
        let player = Player::read(call, value)?;
        if !seen.insert(value) {
            return Err(failure!(
                WRONG_ARGUMENT,
                "{} è due volte nella lista dei giocatori",
                player.called(call)
            ));
        }
        players.push(player);
    }
    Ok(players)
}

/// The player's bid, or `None` for a pass.
fn ask(
    vm: &mut Vm,
    auction: &Auction,
    players: &[Player],
    turn: Bid,
    Announcement { size, context }: Announcement,
) -> Result<Option<i64>> {
    let (player, least) = (players[turn.seat], Value::Int(turn.amount));
    if !player.strategy.is_function() {
        // An integer is the most that the player will pay. `nulla` has no order, and so always passes.
        let is_affordable = vm.heap().order_scalars(least, player.strategy).is_some_and(Ordering::is_le);
        return Ok(is_affordable.then_some(turn.amount));
    }
    let (price, leader) = auction
        .leading()
        .map_or((Value::Nil, Value::Nil), |bid| (Value::Int(bid.amount), players[bid.seat].name));
    let bids = bid_list(vm, auction, players)?;
    let call = vm.new_record(CALL, &[size, price, least, leader, bids, context])?;
    let answer = vm.call(player.strategy, &[Value::Record(player.record), call]);
    match answer.map_err(|problem| problem.note(format!("all'asta era il turno di {}", player.called(vm))))? {
        Value::Nil => Ok(None),
        Value::Int(amount) => Ok(Some(amount)),
        other => Err(failure!(WRONG_BID, "{} non può offrire {}", player.called(vm), vm.describe(other))
            .help("una strategia dà un intero entro i soldi del giocatore, oppure `nulla` per passare")),
    }
}

fn bid_list(vm: &mut Vm, auction: &Auction, players: &[Player]) -> Result<Value> {
    let bids = auction.bids();
    vm.build_list(bids.len(), |vm, place| {
        vm.new_list_from(&[players[bids[place].seat].name, Value::Int(bids[place].amount)])
    })
}

fn bad_bid(vm: &Vm, player: &Player, amount: i64, bad: BadBid) -> Diagnostic {
    let name = player.called(vm);
    match bad {
        BadBid::TooLow { least } => {
            failure!(WRONG_BID, "{name} offre {amount}, ma l'offerta minima è {least}")
                .help("offri almeno `chiamata.minimo`, oppure `nulla` per passare")
        }
        BadBid::TooHigh { purse } => failure!(WRONG_BID, "{name} offre {amount}, ma ha solo {purse}")
            .help("offri al più `giocatore.soldi`, oppure `nulla` per passare"),
    }
}
