import type { ReactNode } from "react";

interface NameFilterProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function NameFilter({ label, value, onChange }: NameFilterProps): ReactNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
