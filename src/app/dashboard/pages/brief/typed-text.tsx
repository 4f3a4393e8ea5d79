import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef } from "react";

interface TypedTextProps extends Omit<ComponentProps<"textarea">, "value" | "onChange"> {
  label: string;
  value: string;
  /** A heading: Enter ends it, and it cannot be left empty. */
  isLine?: boolean;
  onDone(text: string): void;
}

/** Text that is edited where it stands. What was typed counts as one change, once the field or the page is left. */
export function TypedText({ label, value, isLine, onDone, ...rest }: TypedTextProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const finish = (): void => {
    if (!field.current) return;
    const text = (isLine ? field.current.value.replace(/\s+/g, " ") : field.current.value).trim();
    if (isLine && !text) field.current.value = value;
    else if (text !== value) onDone(text);
  };
  const leave = useEffectEvent(() => field.current === document.activeElement && finish());
  useEffect(() => {
    addEventListener("pagehide", leave);
    return () => removeEventListener("pagehide", leave);
  }, []);
  useEffect(() => {
    if (field.current) field.current.value = value;
  }, [value]);
  return (
    <textarea
      ref={field}
      aria-label={label}
      defaultValue={value}
      dir="auto"
      rows={2}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key === "Escape") event.currentTarget.value = value;
        if (!isLine || event.key !== "Enter" || event.nativeEvent.isComposing) return;
        event.preventDefault();
        finish();
      }}
      {...rest}
    />
  );
}
