//! `gioco formatta`.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::common::{contents, folder_with, gioco, gioco_in, project_files, read};

#[test]
fn a_messy_program() {
    let messy = "\n\n# In cima.\nSIA  v=[1,-2 ,3]   # allineato\nsia d = { \"a\" :1,\n\"b\":[\n2, # due\n3\n]}\n\n\n\n\
        funzione f ( x,y=2 )\nSe x<-1 E\nnon(y  NON  IN v) Allora\n# perché\nrestituisci - x ^ 2*1e-3\naltrimenti\n\
        \tstampa ( v [ 1 : ] ,v[:2], ordina(v,decrescente : vero) ) ;x+=1\nFINE SE\nrestituisci mappa(v, funzione (n)\nrestituisci n\nfine)\nfine\n\
        esercizio uno \"Uno\"\ntesto \"\"\"\n    Una riga\n      {v[ 0 ]}\n\"\"\"\ncaso \"1\"=>\"1\"\nsoluzione\nstampa(d [\"a\"])\nfine\nfine\n\
        struttura P\nx\nfine\ntenta\nstampa(P(1) . x)\ncattura\nfine   ";
    let folder = folder_with(&[("a.gioco", messy)]);
    assert_eq!(gioco_in(folder.path(), &["formatta", "a.gioco"], "").success(), "Ho formattato `a.gioco`\n");
    insta::assert_snapshot!(read(folder.path(), "a.gioco"));
}

#[test]
fn a_file_with_an_error_is_left_alone_and_checking_changes_nothing() {
    let folder = folder_with(&[("a.gioco", "stampa( 1 )\r\n"), ("b.gioco", "se  vero\nstampa( 1 )\n")]);
    let before = contents(folder.path());
    let checked = gioco_in(folder.path(), &["formatta", "a.gioco", "--controlla"], "");
    assert_eq!(
        (checked.status, &*checked.stdout, &contents(folder.path())),
        (1, "Da formattare: `a.gioco`\n", &before)
    );
    let run = gioco_in(folder.path(), &["formatta", "."], "");
    assert!(run.status == 1 && run.stderr.contains("manca il `fine`"), "{}", run.transcript());
    let after = contents(folder.path());
    assert_eq!((&after["a.gioco"][..], &after["b.gioco"]), (&b"stampa(1)\r\n"[..], &before["b.gioco"]));
}

#[test]
fn the_bundled_scripts_are_formatted() {
    gioco(&["formatta", "--controlla", "scripts", "templates"], "").success();
}

/// Other indentation, and more blanks round the signs, on the lines that have no text or comment.
fn scrambled(source: &str, random: &mut Xoshiro256PlusPlus) -> String {
    let mut blanks = || [" ", "  ", "\t", ""][random.next_u32() as usize % 4];
    let (mut scrambled, mut is_in_text) = (String::new(), false);
    for line in source.lines() {
        if is_in_text || line.contains(['"', '“', '”', '«', '#']) {
            scrambled.push_str(line);
        } else {
            for c in line.trim().chars() {
                let is_free = "()[],: ".contains(c) || scrambled.ends_with('\n');
                scrambled.extend([if is_free { blanks() } else { "" }, c.encode_utf8(&mut [0; 4])]);
            }
        }
        is_in_text ^=
            (line.matches("\"\"\"").count() + line.matches("“””").count() + line.matches("”””").count()) % 2
                == 1;
        scrambled.push('\n');
    }
    scrambled
}

/// The command itself refuses a layout whose tree differs from the original's.
#[test]
fn any_layout_of_a_program_comes_to_one_fixed_point_with_the_same_tree() {
    let paths = ["tests/language", "scripts", "benches"]
        .into_iter()
        .flat_map(|folder| project_files(folder, "gioco"));
    let mut sources: Vec<String> = paths.filter_map(|path| fs::read_to_string(path).ok()).collect();
    sources.sort();
    let (mut random, folder) = (Xoshiro256PlusPlus::seed_from_u64(1), tempfile::tempdir().unwrap());
    let path = |number: usize, copy: usize| folder.path().join(format!("{number}_{copy}.gioco"));
    for (number, source) in sources.iter().enumerate() {
        // The blank line has it written again too, and so with its accents composed.
        fs::write(path(number, 0), format!("{source}\n\n")).unwrap();
        (1..4).for_each(|copy| fs::write(path(number, copy), scrambled(source, &mut random)).unwrap());
    }
    let first = gioco_in(folder.path(), &["formatta", "."], "");
    assert!(!first.stderr.contains("significato") && !first.stderr.contains("panicked"), "{}", first.stderr);
    assert!(!gioco_in(folder.path(), &["formatta", "--controlla", "."], "").stdout.contains("Da formattare"));
    // Some of the language's tests are about errors of syntax.
    let sound: Vec<usize> =
        (0..sources.len()).filter(|number| !first.stderr.contains(&format!("/{number}_0.gioco"))).collect();
    assert!(sound.len() > sources.len() * 3 / 4);
    for (number, copy) in sound.into_iter().flat_map(|number| (1..4).map(move |copy| (number, copy))) {
        assert_eq!(
            fs::read_to_string(path(number, copy)).unwrap(),
            fs::read_to_string(path(number, 0)).unwrap()
        );
    }
}
