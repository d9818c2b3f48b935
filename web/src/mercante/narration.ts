// What is said of each thing that happens, and for how long it stays.

import type { Happening } from "./script.ts";

const AUCTIONEER = "banditore";
const CRIES = [
  "Qui dentro c'è il primo premio, me lo sento!",
  "Io non vendo, io regalo!",
  "Chi non risica non rosica!",
];

export function euro(amount: number | null): string {
  return `${amount}\u00A0€`;
}

export function counted(cards: number | null): string {
  return cards === 1 ? "una carta" : `${cards} carte`;
}

export function listed(names: string[]): string {
  return new Intl.ListFormat("it").format(names);
}

function winners({ table: { seats } }: Happening): string {
  const most = Math.max(...seats.map(({ money }) => money));
  const first = seats.filter(({ money }) => money === most).map(({ name }) => name);
  return first.length === seats.length
    ? "Tutti pari, e amici come prima!"
    : `Un applauso per ${listed(first)}!`;
}

export function narration(happening: Happening): [words: string, seconds: number] {
  const { kind, who, other, cards, count, table } = happening;
  const price = euro(happening.euro);
  const card = listed(cards);
  switch (kind) {
    case "poste":
      return [
        `Venghino, signori! Ognuno mette ${price} di posta. Poche carte vinceranno un premio, e nessuno sa quali.`,
        4,
      ];
    case "carte":
      return [`Il banditore dà ${counted(count)} a testa. Le altre vanno all'asta.`, 3];
    case "lotto":
      return [
        count === null
          ? "All'asta un lotto al buio: quante carte sono, lo so solo io!"
          : `All'asta ${counted(count)}. ${CRIES[table.unsold % CRIES.length]}`,
        1.6,
      ];
    case "offerta":
      return [`${who} offre ${price}.`, 0.7];
    case "passo":
      return [`${who} passa.`, 0.5];
    case "venduto":
      return [`Aggiudicato a ${who} per ${price}: ${card}.`, 2.4];
    case "invenduto":
      return ["Nessuno offre: il lotto resta al banditore.", 1.6];
    case "premi":
      return [
        `In palio ${table.prizes.length > 0 ? listed(table.prizes.map(euro)) : "solo la gloria"}. Prima si girano le carte che non vincono.`,
        4,
      ];
    case "perdente":
      return [
        `Non vince: ${card}, ${who === AUCTIONEER ? "del banditore" : `di ${who}`}.`,
        table.inPlay - table.prizes.length < 5 ? 2.2 : 1.2,
      ];
    case "proposta":
      return [`Il banditore tenta ${who}: «Ti do ${price} per ${card}!»`, 1.8];
    case "accettata":
      return [`${who} incassa ${price} e cede ${card}.`, 1.5];
    case "rifiutata":
      return [`${who} rifiuta e si tiene ${card}.`, 1.5];
    case "compro":
      return [`${who}: «${other}, ti do ${price} per ${card}.»`, 1.5];
    case "vendo":
      return [`${who}: «Vendo ${card} per ${price}. Chi compra?»`, 1.5];
    case "scambio":
      return [`${who} compra ${card} da ${other} per ${price}.`, 1.5];
    case "niente":
      return [other === null ? "Nessuno si fa avanti." : `${other} dice di no.`, 1];
    case "vincente":
      return [
        `${table.prizes.length + 1}º premio, ${price}: ${card}! Vince ${who === AUCTIONEER ? "il banditore" : who}.`,
        3.5,
      ];
    case "conti":
      return [winners(happening), 0];
  }
}
