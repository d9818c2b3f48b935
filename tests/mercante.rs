//! Mercante in fiera: whole games audited from outside the script, and what its players see.

use std::collections::{BTreeMap, BTreeSet};

use gioco::{Interpreter, MemoryHost, Options};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::common::expectations::Collector;
use crate::common::{Run, gioco, gioco_in, root};

/// Runs in an empty folder, so that only the bundled scripts can be found.
fn gioco_alone(arguments: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    gioco_in(folder.path(), &arguments.split(' ').collect::<Vec<_>>(), input)
}

fn evaluate(seed: u64, code: &str) -> Result<String, gioco::Report> {
    let host = MemoryHost::default();
    let source = format!("importa \"mercante\" come m\n{code}");
    Interpreter::new(host.clone(), Options::default().seed(seed)).run("prova.gioco", &source)?;
    Ok(host.take_output())
}

/// A narrator that prints each event, and the whole state after it, as a line of JSON.
/// An amount or a size that the event does not have is -1.
const RECORDER: &str = r#"
    importa "mercante" come m
    funzione numeri(carte) restituisci mappa(carte, c => c.numero) fine
    funzione registra(p, e)
        se e.cosa in ["offerta", "passo", "proposta"] allora restituisci fine
        stampa({
            "what": e.cosa, "who": testo(e.chi), "euro": se e.euro == nulla allora -1 altrimenti e.euro,
            "size": se e.quante == nulla allora -1 altrimenti e.quante, "shown": lunghezza(e.carte),
            "pot": p.montepremi, "till": p.cassa, "prizes": p.premi,
            "names": mappa(p.giocatori, g => g.nome), "purses": mappa(p.giocatori, g => g.soldi),
            "gains": mappa(p.giocatori, g => m.saldo(g.dati)), "hands": mappa(p.giocatori, g => numeri(g.carte)),
            "deck": numeri(p.posti["mazzo"]), "held": numeri(p.posti["banditore"]), "out": numeri(p.posti["fuori"]),
            "winning": numeri(p.gemelle["sotto i premi"]),
        })
    fine
"#;

fn integers(value: &Value) -> Vec<i64> {
    match value {
        Value::Array(items) => items.iter().flat_map(integers).collect(),
        number => vec![number.as_i64().unwrap()],
    }
}

fn integer(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

#[derive(Clone, Copy, Debug)]
struct Table {
    players: i64,
    cards: i64,
    purse: i64,
    stake: i64,
    till: i64,
}

impl Table {
    /// The most cards each that leave between a quarter and a half of the deck.
    fn hand_size(self) -> Option<i64> {
        let left = |each| self.cards - each * self.players;
        (1..=self.cards).rev().find(|&each| 4 * left(each) >= self.cards && 2 * left(each) <= self.cards)
    }

    fn play(self, gioco: &mut Interpreter, host: &MemoryHost) -> Result<Vec<Value>, gioco::Report> {
        let Table { players, cards, purse, stake, till } = self;
        let rules = format!("m.Regole({purse}, {stake}, {cards}, cassa: {till})");
        gioco.evaluate(&format!("sia conti = m.gioca(m.compagnia({players}), {rules}, registra)"))?;
        Ok(host.take_output().lines().map(|line| serde_json::from_str(line).unwrap()).collect())
    }

    fn check_invariants(self, state: &Value) {
        let mut cards: Vec<_> =
            ["hands", "deck", "held", "out"].iter().flat_map(|place| integers(&state[place])).collect();
        cards.sort();
        assert_eq!(cards, Vec::from_iter(0..self.cards), "{state}");
        let money: Vec<_> = ["purses", "pot", "till"].iter().flat_map(|who| integers(&state[who])).collect();
        assert!(money.iter().all(|&amount| amount >= 0), "{state}");
        assert_eq!(money.iter().sum::<i64>(), self.players * self.purse + self.till, "{state}");
        let gains: Vec<_> = integers(&state["purses"]).iter().map(|purse| purse - self.purse).collect();
        assert_eq!(integers(&state["gains"]), gains, "{state}");
    }

    /// Checks a whole game.
    fn audit(self, events: &[Value]) {
        events.iter().for_each(|state| self.check_invariants(state));
        let hands = events[1]["hands"].as_array().unwrap();
        assert!(hands.iter().all(|hand| Some(integers(hand).len() as i64) == self.hand_size()));
        check_sales(events);
        self.check_prizes(events);
        self.check_turned_cards(events);
        assert_eq!(events.last().unwrap()["pot"], 0);
    }

    /// The prizes share out the stakes and the first auction's takings, each smaller than the one before.
    fn check_prizes(self, events: &[Value]) {
        let split = prizes_announced(events);
        let prizes = integers(&events[split]["prizes"]);
        let sales = events[..split].iter().filter(|event| event["what"] == "venduto");
        let takings: i64 = sales.map(|sale| integer(&sale["euro"])).sum();
        assert_eq!(prizes.iter().sum::<i64>(), self.players * self.stake + takings);
        assert!((prizes.len() as i64) < self.players, "{prizes:?}");
        assert!(prizes.is_sorted_by(|a, b| a > b) && !prizes.contains(&0), "{prizes:?}");
    }

    /// Every card is turned, and pays its holder the prize that its twin lies under.
    fn check_turned_cards(self, events: &[Value]) {
        let announcement = &events[prizes_announced(events)];
        let (prizes, winning) = (integers(&announcement["prizes"]), integers(&announcement["winning"]));
        let mut turned = Vec::new();
        for [before, event] in events.array_windows() {
            if event["what"] == "perdente" || event["what"] == "vincente" {
                let card = *integers(&event["out"]).last().unwrap();
                let prize = winning.iter().position(|&winner| winner == card).map_or(0, |rank| prizes[rank]);
                assert_eq!(event["what"] == "vincente", prize > 0);
                check_payment(before, event, card, prize);
                turned.push(prize);
            }
        }
        assert!(turned.len() as i64 == self.cards && turned.is_sorted(), "losers first, then prizes upwards");
    }

    /// The names of the things that happened in a game, which show that the rare ones are audited too.
    fn happenings(self, events: &[Value]) -> BTreeSet<String> {
        let split = prizes_announced(events);
        let mut seen = BTreeSet::new();
        for (place, event) in events.iter().enumerate().skip(1) {
            let what = event["what"].as_str().unwrap();
            seen.insert(what);
            match what {
                "lotto" if place > split => _ = seen.insert("seconda asta"),
                "lotto" if event["size"] == -1 => _ = seen.insert("al buio"),
                "vincente" if event["who"] == "banditore" => _ = seen.insert("vince il banditore"),
                _ => {}
            }
            if event["till"] == 0 && self.till > 0 {
                seen.insert("cassa vuota");
            }
        }
        if integers(&events[split]["prizes"]).len() < 3 && self.players > 3 {
            seen.insert("pochi premi");
        }
        seen.into_iter().map(String::from).collect()
    }
}

/// The place of the event that ends the first auction.
fn prizes_announced(events: &[Value]) -> usize {
    events.iter().position(|event| event["what"] == "premi").unwrap()
}

/// A lot has as many cards as were announced, and one that is not sold stays hidden.
fn check_sales(events: &[Value]) {
    for [before, event] in events.array_windows() {
        match event["what"].as_str().unwrap() {
            "venduto" if before["size"] != -1 => assert_eq!(event["shown"], before["size"]),
            "venduto" => assert!((1..=4).contains(&integer(&event["shown"]))),
            "invenduto" => assert_eq!(event["shown"], 0),
            _ => {}
        }
    }
}

/// Whoever held the card gained exactly the prize, and nobody else gained anything.
fn check_payment(before: &Value, after: &Value, card: i64, prize: i64) {
    let (mut purses, mut till) = (integers(&before["purses"]), integer(&before["till"]));
    let seat = before["hands"].as_array().unwrap().iter().position(|hand| integers(hand).contains(&card));
    *seat.map_or(&mut till, |seat| &mut purses[seat]) += prize;
    assert_eq!((integers(&after["purses"]), integer(&after["till"])), (purses, till));
    assert_eq!(after["who"], seat.map_or("banditore".into(), |seat| before["names"][seat].clone()));
}

#[test]
fn a_thousand_games_at_every_table_keep_the_rules() {
    // The usual money; a till that runs dry; players who can barely bid; who cannot at all; no money.
    let moneys = [(100, 10, 100), (100, 10, 3), (3, 1, 100), (1, 1, 0), (0, 0, 10)];
    let host = MemoryHost::default();
    let mut gioco = Interpreter::new(host.clone(), Options::default().seed(1));
    gioco.load("registro.gioco", RECORDER).unwrap();
    let (mut games, mut seen) = (0, BTreeMap::<String, u32>::new());
    for (cards, rounds) in [(4, 8), (7, 8), (12, 6), (20, 4), (40, 2), (52, 1)] {
        for players in 2..=cards {
            for (purse, stake, till) in moneys.repeat(rounds) {
                let table = Table { players, cards, purse, stake, till };
                let game = table.play(&mut gioco, &host);
                if table.hand_size().is_none() {
                    assert!(game.unwrap_err().to_string().contains("Prova con NUM_CARTE="), "{table:?}");
                    break;
                }
                // Shown only on a failure, whose table is then the last line.
                println!("{table:?}");
                let events = game.unwrap();
                table.audit(&events);
                for what in table.happenings(&events) {
                    *seen.entry(what).or_default() += 1;
                }
                games += 1;
            }
        }
    }
    assert!(games >= 1000, "{games}");
    let bonus = ["al buio", "invenduto", "accettata", "rifiutata", "seconda asta"];
    for what in bonus.into_iter().chain(["vince il banditore", "cassa vuota", "pochi premi"]) {
        assert!(seen.get(what) >= Some(&10), "{what}: {seen:?}");
    }
}

#[test]
fn the_script_itself_notices_a_broken_invariant() {
    for (damage, message) in [
        ("p.cassa += 1", "ma erano 500"),
        ("p.giocatori[0].soldi -= 91; p.cassa += 91", "debiti"),
        ("estrai(p.giocatori[0].carte)", "ha 39 carte"),
        ("aggiungi(p.giocatori[0].carte, p.giocatori[1].carte[0])", "in due posti"),
        ("p.giocatori[0].carte[0] = p.giocatori[0].carte[1]", "in due posti"),
        ("estrai(p.gemelle[\"mazzo\"])", "ha 39 carte"),
    ] {
        let code = format!(
            "sia p = m.nuova_partita(genera(4, i => m.Concorrente(\"g{{i}}\")), cronista: nulla)
            m.raccogli_poste(p); m.dai_carte(p); mentre p.fase == \"aste\" fai m.vendi_lotto(p) fine
            {damage}; m.prepara_premi(p)"
        );
        let report = evaluate(1, &code).unwrap_err().to_string();
        assert!(report.contains(message), "{damage}: {report}");
    }
}

#[test]
fn a_game_between_computers() {
    let arguments = ["mercante", "UMANI=0", "--seme", "7"];
    let story = gioco_alone(&arguments.join(" "), "").success();
    assert_eq!(Collector::Stressed.run(root(), &arguments, "").success(), story);
    insta::assert_snapshot!(story);
}

#[test]
fn a_game_with_slips_and_an_early_end_of_input() {
    let typed = "tanti\n\n0\n500\n2,5\nt\n3€\nP\n20\npasso\npasso\npasso\nforse\nsì\n";
    let story = gioco_alone("mercante NUM_GIOCATORI=3 NOMI=Ada NUM_CARTE=16 --seme 3", typed).success();
    for slip in
        ["numero intero di euro", "Troppo poco", "non si fa credito", "s per vendere", "lascia la tastiera"]
    {
        assert!(story.contains(slip), "{slip}: {story}");
    }
    insta::assert_snapshot!(story);
}

#[test]
fn a_round_stepped_through_in_the_repl() {
    let session = r#"importa "mercante" come fiera
        sia p = fiera.nuova_partita(fiera.compagnia(3), fiera.Regole(num_carte: 8))
        fiera.vendi_lotto(p)
        fiera.raccogli_poste(p)
        [p.fase, p.montepremi, fiera.POSTA]
        fiera.dai_carte(p)
        p.giocatori[0].carte
        mentre p.fase == "aste" fai fiera.vendi_lotto(p) fine
        fiera.prepara_premi(p)
        p.premi
        fiera.scopri_perdente(p)
        fiera.mostra(p)
        mentre p.fase == "perdenti" fai fiera.scopri_perdente(p) fine
        fiera.scopri_vincente(p)
        fiera.finisci(p)
        p.giocatori[0].dati
        aiuto(fiera.vendi_lotto)
    "#;
    let run = gioco_alone("--seme 3", session);
    insta::assert_snapshot!(format!("{}{}", run.stdout, run.stderr.lines().next().unwrap()));
}

#[test]
fn every_line_fits_eighty_columns() {
    let names = ["A", "B", "C"].map(|letter| letter.repeat(18)).join(",");
    for settings in [
        &format!("NOMI={names} NUM_GIOCATORI=7 EURO_GRATIS=100000 POSTA=50000 CASSA=100000 NUM_CARTE=200"),
        "NUM_GIOCATORI=30 UMANI=3 NUM_PREMI=20",
        "NUM_GIOCATORI=2 EURO_GRATIS=0 POSTA=0 CASSA=0",
        "NUM_GIOCATORI=5 EURO_GRATIS=1 POSTA=1",
    ] {
        let story = gioco_alone(&format!("mercante {settings} --seme 1"), "x\nt\n").success();
        assert_eq!(story.lines().find(|line| line.width() >= 80), None);
        assert!(story.contains("I CONTI"));
    }
}

#[test]
fn an_impossible_setting_is_refused_with_a_value_that_works() {
    let mut messages = String::new();
    for settings in [
        "NUM_GIOCATORI=1",
        "NUM_GIOCATORI=17",
        "NUM_GIOCATORI=31",
        "NUM_CARTE=0",
        "NUM_CARTE=5000",
        "POSTA=101",
        "POSTA=-1",
        "EURO_GRATIS=5",
        "EURO_GRATIS=1000000",
        "NUM_PREMI=4",
        "UMANI=5",
        "MAX_CARTE_ASTA=0",
        "CASSA=-1",
        "NOMI=a,b,c,d,e",
        "NOMI=Ada,Ada",
        "NOMI=Ada,,Bea",
        "NOMI=Banditore",
        "NOMI=Massimiliano_Augusto",
    ] {
        let run = gioco_alone(&format!("mercante {settings}"), "");
        assert!(
            run.status == 2 && run.stderr.lines().count() == 1 && run.stdout.is_empty(),
            "{}",
            run.transcript()
        );
        let message = run.stderr.lines().next().unwrap();
        messages += &format!("{settings}\n  {message}\n");
        // Playing with a thousand cards would only be slow.
        if let Some((name, value)) =
            message.rsplit(' ').next().unwrap().split_once('=').filter(|&(_, value)| value != "1000")
        {
            let kept = if settings.starts_with(name) { "PAUSE=falso" } else { settings };
            gioco_alone(&format!("mercante {kept} {name}={value} --seme 1"), "").success();
        }
    }
    insta::assert_snapshot!(messages);
}

#[test]
fn a_failing_strategy_is_reported_with_its_player() {
    for strategy in [
        "offre: (io, c) => 1 / 0",
        "offre: io => 1",
        "offre: (io, c) => io.soldi + 1",
        "offre: (io, c) => 0",
        "offre: (io, c) => 2.5",
        "offre: \"tanto\"",
        "accetta: (io, p) => p.prezzo > 1",
        "accetta: (io, p) => 1",
    ] {
        let code =
            format!("ripeti 9 volte m.gioca([m.tirchio(\"Bea\"), m.Concorrente(\"Ugo\", {strategy})]) fine");
        let message = evaluate(1, &code).unwrap_err().to_string();
        assert!(message.contains("Ugo") && !message.contains("Bea"), "{strategy}: {message}");
    }
}

#[test]
fn a_strategy_sees_no_hidden_card_and_cannot_touch_the_game() {
    let code = r#"
        sia p = nulla
        funzione ficcanaso(io, domanda)
            sia visto = testo([io, domanda])
            per ogni c in p.posti["mazzo"] + p.posti["banditore"] fai verifica("\"{c.figura}\"" non in visto) fine
            io.soldi = 1000; io.carte[:] = []; domanda.contesto.premi[:] = []
            scrivi(tipo(domanda)[0])
            restituisci se tipo(domanda) == "Proposta" allora vero altrimenti nulla
        fine
        p = m.nuova_partita([m.Concorrente("Ugo", ficcanaso, ficcanaso), m.Concorrente("Bea")], cronista: nulla)
        m.finisci(p)"#;
    let questions = evaluate(1, code).unwrap();
    assert!(questions.contains('C') && questions.contains('P'), "{questions}");
}

#[test]
fn a_seed_gives_the_same_game_narrated_or_silent() {
    let accounts = |narrator| {
        let output = evaluate(5, &format!("stampa(m.gioca(cronista: {narrator}))")).unwrap();
        output.lines().last().unwrap().to_owned()
    };
    assert_eq!(accounts("m.cronista()"), accounts("nulla"));
}

#[test]
fn the_copied_scripts_run_and_pricing_by_expected_prize_beats_carelessness() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| gioco_in(folder.path(), arguments, "").success();
    run(&["esempi", "copia"]);
    assert!(run(&["prova", "copia/mercante"]).contains("le carte a testa"));
    let report = run(&["copia/mercante/torneo.gioco", "PARTITE=1000", "--seme", "1"]);
    let mean = |name: &str| -> f64 {
        let row = report.lines().find(|line| line.starts_with(name)).unwrap();
        row.split_whitespace().nth(1).unwrap().replace(',', ".").parse().unwrap()
    };
    assert!(mean("ragioniere") > 0.0, "{report}");
    assert!(mean("ragioniere") > 3.0 + mean("spaccone").max(mean("capriccioso")), "{report}");
}

#[test]
fn a_mistake_that_the_module_finds_points_at_the_users_call() {
    let run = gioco(&["-e", "importa \"mercante\"; mercante.gioca([mercante.spaccone])"], "");
    assert!(
        run.stderr.contains("<codice>:1:21")
            && run.stderr.contains("spaccone(\"Ciro\")")
            && !run.stderr.contains("<gioco>"),
        "{run:?}"
    );
}

#[test]
fn with_trades_cards_change_hands_and_the_invariants_hold() {
    let table = Table { players: 4, cards: 40, purse: 100, stake: 10, till: 100 };
    let recorder = RECORDER.replace("    importa \"mercante\" come m\n", "").replace(
        "        stampa({",
        "se tipo(e) != \"Evento\" allora e = Evento(e.cosa, e.chi, e.euro) fine\nstampa({",
    );
    let event = "struttura Evento cosa, chi, euro, quante = nulla, carte = [] fine";
    let mut trades = 0;
    for seed in 0..20 {
        let game = evaluate(seed, &format!("{event}\n{recorder}\nm.gioca(cronista: registra, scambi: vero)"))
            .unwrap();
        let events: Vec<Value> = game.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        events.iter().for_each(|state| table.check_invariants(state));
        for pair in events.windows(2).filter(|pair| pair[1]["what"] == "scambio") {
            let buyer =
                pair[1]["names"].as_array().unwrap().iter().position(|name| *name == pair[1]["who"]).unwrap();
            let change = |measure: &dyn Fn(&Value) -> i64| measure(&pair[1]) - measure(&pair[0]);
            assert_eq!(change(&|state| integers(&state["hands"][buyer]).len() as i64), 1);
            assert_eq!(change(&|state| integer(&state["purses"][buyer])), -integer(&pair[1]["euro"]));
            trades += 1;
        }
    }
    assert!(trades > 20, "{trades}");
}

#[test]
fn an_impossible_trade_is_reported_with_its_player() {
    let refusals = [
        ("m.Scambio(t.giocatori[1].carte[0], 500)", "Ada offre 500 euro, ma ne ha 90"),
        ("m.Scambio(io.carte[0], -1)", "un prezzo è un intero da 1 in su"),
        ("m.Scambio(\"Drago\", 1)", "che nessun giocatore ha"),
        ("5", "deve proporre un `mercante.Scambio"),
    ];
    for (trade, reason) in refusals {
        let players =
            format!("[m.Concorrente(\"Ada\", propone: (io, t) => {trade}), m.Concorrente(\"Bea\")]");
        let report = evaluate(1, &format!("m.gioca({players}, cronista: nulla, scambi: vero)")).unwrap_err();
        assert!(report.to_string().contains(reason), "{report}");
    }
}

#[test]
fn a_person_can_sell_and_ask_for_help() {
    let players = "[m.persona(\"Ada\"), m.Concorrente(\"Bea\", compra: 7)]";
    let code = format!(
        "importa \"mercante\" come m\nsia p = m.nuova_partita({players}, m.Regole(cassa: 0), nulla, vero)\n\
         m.raccogli_poste(p); m.dai_carte(p)\nstampa(p.giocatori[0].carte[0].figura)\nm.finisci(p)\nstampa(p.giocatori[0].dati.vendite)"
    );
    let play = |input: &str| gioco_in(root(), &["-e", &code, "--seme", "1"], input).success();
    let card = play("").lines().next().unwrap().to_owned();
    // A bid does not understand a card, and asks again.
    let bids = "p\n".repeat(4);
    let output = play(&format!("aiuto\n{bids}{}", format!("{card} 8\n{card} 7\np\n").repeat(9)));
    assert!(output.contains("esci chiude la partita") && output.ends_with("\n7\n"), "{output}");
}
