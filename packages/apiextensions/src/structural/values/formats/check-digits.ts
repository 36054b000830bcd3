const cardNumber =
  /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;

/** A number of a major issuer with a right Luhn digit. Anything but digits is ignored. */
export function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, "");
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 === 1 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return cardNumber.test(digits) && sum(digits, luhn) % 10 === 0;
}

export function isIsbn10(text: string): boolean {
  const digits = withoutSeparators(text);
  return (
    /^\d{9}[\dX]$/.test(digits) && sum(digits, (digit, index) => digit * (index + 1)) % 11 === 0
  );
}

export function isIsbn13(text: string): boolean {
  const digits = withoutSeparators(text);
  const weighted = (digit: number, index: number): number => digit * (index % 2 === 0 ? 1 : 3);
  return /^\d{13}$/.test(digits) && sum(digits, weighted) % 10 === 0;
}

function withoutSeparators(text: string): string {
  return text.replace(/[\t\n\f\r -]/g, "");
}

function sum(digits: string, weigh: (digit: number, index: number) => number): number {
  return [...digits].reduce(
    (total, digit, index) => total + weigh(digit === "X" ? 10 : Number(digit), index),
    0,
  );
}
