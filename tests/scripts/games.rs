//! The games, played with scripted input, and the modules that they are built on.

use crate::common::{folder_with, gioco, gioco_in, read, root};

fn play(game: &str, seed: u32, input: &str) -> String {
    let output = gioco(&["giochi", game, "--seme", &seed.to_string()], input).success();
    assert!(!output.contains('\x1B'), "{game} writes an escape into a pipe");
    output
}

fn last_line(output: &str) -> &str {
    output.lines().last().unwrap()
}

fn evaluate(code: &str) -> String {
    gioco(&["-e", code], "").success()
}

#[test]
fn every_listed_game_ends_well_when_its_input_does() {
    let list = gioco(&["giochi"], "").success();
    let names: Vec<&str> =
        list.lines().map_while(|line| line.split(' ').next().filter(|name| !name.is_empty())).collect();
    assert_eq!(names.len(), 12);
    for name in names {
        play(name, 1, "");
    }
    assert!(gioco(&["giochi", "briscla"], "").stderr.contains("forse intendevi `briscola`"));
    assert_eq!(
        gioco(&["giochi", "Sette", "e", "mezzo", "--seme", "1"], "").success(),
        play("sette_e_mezzo", 1, "")
    );
}

#[test]
fn guessing_counts_only_the_tries_that_could_be_right() {
    let secret: u32 =
        last_line(&play("indovina", 1, "")).trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
    let output = play("indovina", 1, &format!("{} 1 {} {secret}", secret - 1, secret + 1));
    assert!(
        output.contains("Più grande!\nSai già che non può essere 1: questo non lo conto.\nPiù piccolo!\n"),
        "{output}"
    );
    assert!(output.contains("al tentativo numero 3!"), "{output}");
}

#[test]
fn hangman_is_won_by_letters_or_by_the_word_and_lost_at_the_sixth_mistake() {
    let giving_up = play("impiccato", 1, "");
    let word = last_line(&giving_up).split(['«', '»']).nth(1).unwrap();
    let letters: String = word.chars().map(|letter| format!("{letter}\n")).collect();
    assert_eq!(last_line(&play("impiccato", 1, &format!("x\nx\n7\n\n{letters}"))), "Hai vinto!");
    assert_eq!(last_line(&play("impiccato", 1, &word.to_uppercase())), "Hai vinto!");
    assert!(last_line(&play("impiccato", 1, "x\ny\nw\nk\nj\nxx\n")).starts_with("Peccato!"));
}

#[test]
fn the_computer_blocks_and_wins_at_tris_and_can_be_beaten() {
    assert_eq!(last_line(&play("tris", 1, "1 1 0 2 4")), "Tris! Ho vinto io.");
    assert!((1..20).any(|seed| last_line(&play("tris", seed, "1 9 3 7 4 8")) == "Tris! Hai vinto tu."));
}

#[test]
fn sette_e_mezzo_pays_the_better_hand_and_the_bank_takes_ties() {
    for seed in 1..15 {
        let output = play("sette_e_mezzo", seed, "99\n4\nforse\nn\n0\n");
        let points = |who: &str| -> f64 {
            output.lines().find_map(|line| line.strip_prefix(who)).unwrap().replace(',', ".").parse().unwrap()
        };
        let has_won = points("Il banco: ") > 7.5 || points("Tu: ") > points("Il banco: ");
        assert_eq!(
            last_line(&output),
            format!("Fine della partita. Gettoni: {}.", if has_won { 14 } else { 6 })
        );
    }
}

#[test]
fn a_game_of_briscola_shares_out_120_points_in_20_tricks() {
    for seed in 1..6 {
        let output = play("briscola", seed, &format!("7 {}", "1 ".repeat(20)));
        let points = last_line(&output)
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse::<u32>().ok());
        assert_eq!(points.sum::<u32>(), 120, "{output}");
    }
}

#[test]
fn tombola_gives_each_prize_once_and_in_order() {
    let output = play("tombola", 1, &"x ".repeat(90));
    let prizes: Vec<&str> = output.lines().rev().take(5).filter_map(|line| line.split('!').next()).collect();
    assert_eq!(prizes, ["Tombola", "Cinquina", "Quaterna", "Terno", "Ambo"]);
    let winner = last_line(&output).split([' ', ',']).nth(1).unwrap();
    let card = output.rsplit(&format!("\n{winner:<6}│")).next().unwrap().lines().take(3);
    assert_eq!(card.map(|row| row.matches('[').count()).collect::<Vec<_>>(), [5, 5, 5]);
}

#[test]
fn the_snake_eats_grows_and_dies_against_the_wall() {
    let start = play("snake", 3, "q");
    let place = |mark: &str| {
        let found = start
            .lines()
            .enumerate()
            .find_map(|(row, line)| Some((row, line.split_once(mark)?.0.chars().count() / 2)));
        found.unwrap()
    };
    let ((row, column), (apple_row, apple_column)) = (place("██"), place("()"));
    assert!(apple_column > column && apple_row != row, "{start}");
    let turn = if apple_row < row { "su" } else { "giù" };
    let keys =
        format!("{}{turn} {}", ". ".repeat(apple_column - column), ". ".repeat(apple_row.abs_diff(row) - 1));
    assert_eq!(last_line(&play("snake", 3, &keys)), "Fine della partita. Punti: 1.");
}

#[test]
fn each_drawing_is_well_formed_svg_and_a_label_stays_text() {
    let label = "importa \"disegno\"\ndisegno.scritta(\"<script>&\\u{1}\")".to_owned();
    let bundled = ["albero", "casetta", "fiocco", "spirale"]
        .map(|name| read(root(), &format!("scripts/giochi/{name}.gioco")));
    for script in bundled.into_iter().chain([label]) {
        let folder = folder_with(&[("p.gioco", script + "\ndisegno.salva(\"p.svg\")")]);
        assert_eq!(gioco_in(folder.path(), &["p.gioco"], "").success(), "");
        let svg = read(folder.path(), "p.svg");
        let mut reader = quick_xml::Reader::from_str(&svg);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!(svg.contains("<polyline") || svg.contains(">&lt;script&gt;&amp;␁</text>"), "{svg}");
    }
}

#[test]
fn a_mistake_with_a_module_is_explained_at_the_users_own_line() {
    let mistakes = [
        "disegno.avanti(\"10\")",
        "disegno.colore(\"rossa\")",
        "disegno.riempi(\"blu\")",
        "disegno.avanti(9); disegno.salva(\"p.gioco\")",
        "disegno.grafico(x => x / 0)",
        "disegno.avanti(10^7)",
        "ripeti; disegno.avanti(1); disegno.destra(1); fine",
        "schermo.scrivi_a(-1, 0, \"x\")",
        "carte_italiane.nome(\"asso di coppe\")",
    ];
    let reports = mistakes.map(|code| {
        let imports = "importa \"disegno\"\nimporta \"schermo\"\nimporta \"carte_italiane\"";
        gioco_in(folder_with(&[("p.gioco", format!("{imports}\n{code}"))]).path(), &["p.gioco"], "")
            .transcript()
    });
    insta::assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn a_graph_may_have_holes_but_needs_one_number() {
    let draw = |function: &str| {
        let source = format!("importa \"disegno\"\ndisegno.grafico({function})\ndisegno.salva(\"g.svg\")");
        let folder = folder_with(&[("p.gioco", source)]);
        (gioco_in(folder.path(), &["p.gioco"], ""), folder)
    };
    // This one fails on its last sample too.
    let (outcome, folder) = draw("x => radice(-x)");
    outcome.success();
    assert!(read(folder.path(), "g.svg").contains("<polyline"));

    let (outcome, _) = draw("x => \"a\"");
    assert!(outcome.stderr.contains("la funzione del grafico non dà mai un numero"), "{}", outcome.stderr);
}

#[test]
fn the_wild_card_takes_the_best_value_and_a_trump_beats_any_other_suit() {
    let start =
        "importa \"carte_italiane\" come c; sia t = nomi => c.totale_sette_e_mezzo(mappa(nomi, c.carta))";
    let hands = "[t([\"re denari\"]), t([\"re denari\", \"7 coppe\"]), t([\"re denari\", \"3 coppe\"]), t([\"7 spade\", \"1 coppe\"])]";
    assert_eq!(evaluate(&format!("{start}; {hands}")), "[7.0, 7.5, 7.0, 8]\n");
    let beaten = "prima => lunghezza(filtra(c.mazzo(), altra => c.prende(altra, c.carta(prima), \"spade\")))";
    assert_eq!(
        evaluate(&format!("{start}; mappa([\"1 spade\", \"3 spade\", \"2 coppe\", \"re coppe\"], {beaten})")),
        "[0, 1, 19, 12]\n"
    );
}

#[test]
fn a_file_of_ones_own_that_is_called_as_a_module_is_still_the_one_imported() {
    let folder =
        folder_with(&[("disegno", "sia mio = 1"), ("p.gioco", "importa \"disegno\"\nstampa(disegno.mio)")]);
    assert_eq!(gioco_in(folder.path(), &["p.gioco"], "").success(), "1\n");
}
