// The buttons with which a person answers. An empty answer is a no.

import { box, button, type Child, element, form, options } from "../dom.ts";
import { euro } from "./narration.ts";
import type { Question, Seat, State } from "./script.ts";

type Reply = (answer: string) => void;

export function controlsFor(question: Question, state: State, reply: Reply): Child[] {
  const { who, cards } = question;
  const own = state.seats.find(({ name }) => name === who) ?? { money: 0, cards: [] as string[] };
  const asked = (words: string) => {
    const advice = element(
      "span",
      { class: "advice" },
      `Hai ${euro(own.money)}. Una carta vale in media ${euro(question.worth)}.`,
    );
    return element("p", { role: "alert" }, element("b", {}, `${who}, ${words}`), advice);
  };
  const consent = (label: string) => button(label, () => reply("sì"), { class: "primary" });
  const refusal = (label: string) => button(label, () => reply(""));
  const deal = `${cards[0]} per ${euro(question.euro)}`;
  switch (question.question) {
    case "bid":
      return [
        asked("quanto offri?"),
        box("row", ...bids(question.euro ?? 1, own.money, reply), refusal("Passo")),
      ];
    case "sell":
      return [asked(`vendi ${deal}?`), box("row", consent("Vendo"), refusal("La tengo"))];
    case "buy":
      return [asked(`compri ${deal}?`), box("row", consent("Compro"), refusal("No, grazie"))];
    case "trade":
      return [
        asked("vuoi comprare o vendere una carta?"),
        box("row", trade(state, question, own.money, reply), refusal("No, avanti")),
      ];
  }
}

/** A form for a whole number of euros, which says what is wrong with any other. */
function amountForm(
  label: string,
  first: number,
  bounds: () => [number, number],
  take: (amount: number) => void,
  ...before: Child[]
): HTMLFormElement {
  const amount = element("input", {
    type: "number",
    value: first,
    inputmode: "numeric",
    "aria-label": "Euro",
  });
  const complaint = element("span", { class: "complaint", role: "alert" });
  const submit = () => {
    const [least, most] = bounds();
    const value = amount.valueAsNumber;
    if (!Number.isSafeInteger(value)) complaint.textContent = "Scrivi un numero intero di euro.";
    else if (value < least) complaint.textContent = `Si parte da ${euro(least)}.`;
    else if (value > most) complaint.textContent = `Qui non si fa credito: hai ${euro(most)}.`;
    else take(value);
  };
  return form("row", submit, ...before, amount, element("button", {}, label), complaint);
}

function bids(least: number, money: number, reply: Reply): Child[] {
  const quick = [least, least + 2, least + 5].filter((amount) => amount <= money);
  return [
    ...quick.map((amount) => button(euro(amount), () => reply(String(amount)), { class: "primary" })),
    amountForm(
      "Offro",
      least,
      () => [least, money],
      (amount) => reply(String(amount)),
    ),
  ];
}

function trade({ seats }: State, { who, worth }: Question, money: number, reply: Reply): HTMLElement {
  const group = ({ name, cards }: Seat) => {
    const verb = name === who ? "Vendo" : "Compro";
    const choices = options(cards.map((figure) => [figure, `${verb} ${figure}`]));
    return element("optgroup", { label: name === who ? "Le tue carte" : `Di ${name}` }, ...choices);
  };
  const choice = element(
    "select",
    { "aria-label": "La carta" },
    ...seats.filter(({ cards }) => cards.length > 0).map(group),
  );
  const isOwn = () => seats.some(({ name, cards }) => name === who && cards.includes(choice.value));
  const bounds = (): [number, number] => [1, isOwn() ? Number.POSITIVE_INFINITY : money];
  return amountForm(
    "Propongo",
    Math.max(1, worth),
    bounds,
    (amount) => reply(`${choice.value}:${amount}`),
    choice,
  );
}
