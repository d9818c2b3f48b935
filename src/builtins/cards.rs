//! French cards and poker.

use super::*;
use crate::diagnostic::italian::counted;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, failure};
use crate::rules::cards::{Card, DECK_SIZE};
use crate::rules::poker::{self, HAND_SIZE, Hand, Rules, SuitOrder};
use crate::runtime::text::ShortText;
use crate::source::Span;

/// So many hands must repeat a card, so there is no need to read further.
const TOO_MANY_HANDS: usize = DECK_SIZE as usize / HAND_SIZE + 1;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(mazzo()),
        "Le 52 carte in ordine: cuori da 1 a 13, poi quadri, fiori e picche, ogni seme a partire dall'asso.",
        ("mostra_carte(mazzo()[11:15])", "Q♥ K♥ A♦ 2♦"),
        |call| call.new_list((1..=DECK_SIZE.into()).map(Value::Int).collect()),
    ),
    declare(
        signature!(carta(t)),
        "Il numero di una carta scritta con il valore (A, 2…10, J, Q o D, K o R) e il seme (C, Q, F, P o il suo simbolo).",
        (r#"carta("10F")"#, "36"),
        |call| card(call, call.argument(0)).map(code),
    ),
    declare(signature!(carte(t)), "I numeri di più carte, separate da spazi o virgole.", (r#"carte("AC 3P")"#, "[1, 42]"), |call| {
        let cards = first_as_cards(call)?;
        call.new_list(cards.into_iter().map(code).collect())
    }),
    declare(signature!(valore(c)), "Il valore di una carta, da 1 (asso) a 13 (re).", (r#"valore("QP")"#, "12"), |call| {
        Ok(Value::Int(card(call, call.argument(0))?.value().into()))
    }),
    declare(signature!(seme(c)), "Il seme di una carta: cuori, quadri, fiori o picche.", ("seme(36)", "fiori"), |call| {
        let name = card(call, call.argument(0))?.suit_name();
        call.new_text(name)
    }),
    declare(signature!(mostra_carte(c)), "Una o più carte, scritte con i simboli dei semi.", ("mostra_carte([42, 36, 25])", "3♠ 10♣ Q♦"), |call| {
        let names: Vec<String> = first_as_cards(call)?.iter().map(Card::to_string).collect();
        call.new_text(names.join(" "))
    }),
    declare(
        signature!(mano(carte)),
        "La combinazione di cinque carte: carta alta, coppia, doppia coppia, tris, scala, colore, full, poker o scala reale.",
        (r#"mano("3P 3C 2P 2F 3Q")"#, "full"),
        |call| {
            let name = hand(call, call.argument(0))?.combination().name();
            call.new_text(name)
        },
    )
    .with_shortcut(|heap, arguments| {
        let &[cards] = arguments else { return None };
        ShortText::new(plain_hand(heap, cards)?.combination().name()).map(Value::Short)
    }),
    declare(
        signature!(forza(carte, regole = r#""corso""#, semi = r#""CQFP""#)),
        "Un intero che è più grande per la mano di poker migliore. Conta solo il confronto tra due forze, non il loro valore.",
        (r#"forza("AC AQ 2F 3F 4F") > forza("KC KQ QF JF 9F")"#, "vero"),
        |call| Ok(Value::Int(hand(call, call.argument(0))?.strength(rules(call)?).into())),
    ),
    declare(
        signature!(classifica(mani, regole = r#""corso""#, semi = r#""CQFP""#)),
        "I numeri dei giocatori, da 1, dalla mano di poker migliore alla peggiore. Con `regole: \"internazionali\"` \
         contano tutte le carte e mai i semi; `semi` è il loro ordine, dal migliore.",
        (r#"classifica(["2C 2Q 5F 9P KC", "3C 3Q 3F 7P 8P"])"#, "[2, 1]"),
        ranking,
    ),
];

fn code(card: Card) -> Value {
    Value::Int(card.code().into())
}

fn card(call: &Call, value: Value) -> Result<Card> {
    match value {
        Value::Int(code) => Card::from_code(code).ok_or_else(|| {
            failure!(WRONG_CARDS, "la carta {code} non esiste: le carte vanno da 1 a {DECK_SIZE}")
        }),
        _ if let Some(text) = call.read_text(value) => parse_card(call, &text),
        _ => Err(failure!(
            WRONG_CARDS,
            "`{}` vuole delle carte, ma riceve {}",
            call.name(),
            call.describe(value)
        )
        .help(
            call.advice(Span::default(), value)
                .unwrap_or(format!("una carta è un intero da 1 a {DECK_SIZE}, o un testo come \"10F\"")),
        )),
    }
}

fn parse_card(call: &Call, text: &str) -> Result<Card> {
    call.owe(1);
    Card::parse(text).ok_or_else(|| {
        failure!(WRONG_CARDS, "\"{}\" non è una carta", shortened(text, 30))
            .help("scrivi il valore (A, 2…10, J, Q, K) e poi il seme (C, Q, F, P), come in \"10F\"")
    })
}

/// One card, a list of them, or a text of them.
fn cards(call: &Call, value: Value) -> Result<Vec<Card>> {
    match value {
        Value::List(list) => {
            call.owe(call.heap()[list].len() / 4);
            call.heap()[list].iter().map(|&item| card(call, item)).collect()
        }
        _ if let Some(text) = call.read_text(value) => text
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty())
            .map(|word| parse_card(call, word))
            .collect(),
        _ => card(call, value).map(|card| vec![card]),
    }
}

fn first_as_cards(call: &mut Call) -> Result<Vec<Card>> {
    let cards = cards(call, call.argument(0))?;
    call.check_room(cards.len() * 64)?;
    call.charge(cards.len()).map(|()| cards)
}

/// A valid hand written as five integers.
fn plain_hand(heap: &Heap, value: Value) -> Option<Hand> {
    let Value::List(list) = value else { return None };
    let codes: &[Value; HAND_SIZE] = heap[list][..].try_into().ok()?;
    let mut cards = [Card::ACE_OF_HEARTS; HAND_SIZE];
    for (card, code) in cards.iter_mut().zip(codes) {
        let &Value::Int(code) = code else { return None };
        *card = Card::from_code(code)?;
    }
    Hand::new(cards).ok()
}

fn hand(call: &Call, value: Value) -> Result<Hand> {
    match plain_hand(call.heap(), value) {
        Some(hand) => Ok(hand),
        None => hand_of(&cards(call, value)?, "questa"),
    }
}

/// `which` is how an error calls the hand.
fn hand_of(cards: &[Card], which: &str) -> Result<Hand> {
    let five = cards.try_into().map_err(|_| {
        failure!(WRONG_CARDS, "una mano ha {HAND_SIZE} carte, ma {which} ne ha {}", cards.len())
    })?;
    Hand::new(five).map_err(|twice| {
        failure!(
            WRONG_CARDS,
            "una mano ha carte tutte diverse, ma in {which} c'è due volte {twice} (la carta {})",
            twice.code()
        )
    })
}

fn rules(call: &Call) -> Result<Rules> {
    let suits = call.optional(2, |call, parameter| {
        SuitOrder::parse(&call.text(parameter)?)
            .ok_or_else(|| call.wrong(parameter, "le lettere C, Q, F e P, una volta ciascuna"))
    })?;
    match call.optional(1, Call::text)?.as_deref() {
        None | Some("corso") => Ok(Rules::Course(suits.unwrap_or(SuitOrder::USUAL))),
        Some("internazionali") => Ok(Rules::International),
        Some(_) => Err(call.wrong(1, r#""corso" o "internazionali""#)),
    }
}

/// The cards of each player, from a list of hands or from one flat list of cards.
fn dealt_cards(call: &Call) -> Result<Vec<Vec<Card>>> {
    let given = &call.heap()[call.list(0)?];
    call.owe(given.len() / 16);
    if !given.iter().all(|item| item.is_number()) {
        return given.iter().take(TOO_MANY_HANDS).map(|&hand| cards(call, hand)).collect();
    }
    if !given.len().is_multiple_of(HAND_SIZE) {
        return Err(failure!(
            WRONG_CARDS,
            "servono {HAND_SIZE} carte per ogni giocatore, ma la lista ha {}",
            counted(given.len(), "carta", "carte")
        ));
    }
    let hands = given.chunks(HAND_SIZE).take(TOO_MANY_HANDS);
    hands.map(|hand| hand.iter().map(|&item| card(call, item)).collect()).collect()
}

fn ranking(call: &mut Call) -> Result<Value> {
    let (rules, dealt) = (rules(call)?, dealt_cards(call)?);
    let mut holders = [None; DECK_SIZE as usize + 1];
    let mut hands = Vec::new();
    for (player, cards) in (1..).zip(&dealt) {
        call.charge(cards.len())?;
        hands.push(hand_of(cards, &format!("quella del giocatore {player}"))?);
        for card in cards {
            if let Some(other) = holders[usize::from(card.code())].replace(player) {
                return Err(dealt_twice(*card, other, player));
            }
        }
    }
    call.new_list(poker::ranking(&hands, rules).into_iter().map(|seat| Value::from(seat + 1)).collect())
}

fn dealt_twice(card: Card, first: usize, second: usize) -> Diagnostic {
    failure!(
        WRONG_CARDS,
        "la carta {} ({card}) è stata data due volte: al giocatore {first} e al giocatore {second}",
        card.code()
    )
}
