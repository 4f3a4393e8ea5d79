/** An amount as the product writes it, whatever the language of its page. */
export function amountText({ amount, currency }: { amount: number; currency?: string }): string {
  const digits = amount.toLocaleString("en", {
    minimumFractionDigits: currency && !Number.isInteger(amount) ? 2 : 0,
    maximumFractionDigits: 9,
  });
  return !currency ? digits : /^[$£¥₹]$/.test(currency) ? currency + digits : `${digits} ${currency}`;
}
