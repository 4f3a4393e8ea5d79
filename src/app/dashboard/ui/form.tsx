import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Button } from "./button.js";
import { Entries } from "./entries.js";
import { type FieldFault, invalidControl, plainWords, refusedControl } from "./field-fault.js";
import { sentence } from "./format.js";
import { Callout } from "./page.js";

export type { Entries };

const Fault = createContext<FieldFault | undefined>(undefined);
/** Shows an error beside the field that it is about, and says whether the form has that field. */
const Blame = createContext<(error: Error) => boolean>(() => false);

type FormProps = Omit<ComponentProps<"form">, "onSubmit" | "ref"> & {
  onSubmit(entries: Entries): void;
  /** Gives the entries before anything is typed. */
  onOpen?(entries: Entries): void;
};

export function Form({ onSubmit, onOpen, children, ...rest }: FormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [fault, setFault] = useState<FieldFault>();
  const [blame] = useState(() => (error: Error): boolean => {
    const refused = form.current ? refusedControl(form.current, error) : undefined;
    setFault(refused);
    return refused !== undefined;
  });
  const open = useEffectEvent(() => form.current && onOpen?.(new Entries(form.current)));
  useEffect(() => void open(), []);
  useEffect(() => {
    fault?.control.closest("details")?.setAttribute("open", "");
    fault?.control.focus();
    fault?.control.closest(".field")?.scrollIntoView({ block: "nearest" });
  }, [fault]);
  return (
    <form
      ref={form}
      className="form"
      // The browser's own check says nothing about a field that is folded away.
      noValidate
      onChange={({ target }) => target === (fault?.control as EventTarget) && setFault(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        const invalid = invalidControl(event.currentTarget);
        setFault(invalid);
        if (!invalid) onSubmit(new Entries(event.currentTarget));
        else if (!invalid.control.closest(".field")) invalid.control.reportValidity();
      }}
      {...rest}
    >
      <Blame value={blame}>
        <Fault value={fault}>{children}</Fault>
      </Blame>
    </form>
  );
}

/** Shows an error beside its field, or here if it is about none. */
export function FormError({ error }: { error: Error | null }): ReactNode {
  const blame = use(Blame);
  const [placed, setPlaced] = useState<Error>();
  useLayoutEffect(() => {
    if (error && blame(error)) setPlaced(error);
  }, [error, blame]);
  return error && error !== placed && <Callout tone="bad">{sentence(plainWords(error))}</Callout>;
}

/** What is wrong with the field of this name, if anything is. */
export function FieldError({ name, id }: { name: string | undefined; id?: string }): ReactNode {
  const fault = use(Fault);
  return (
    fault &&
    fault.control.name === name && (
      <p id={id} className="field-fault" role="alert">
        {fault.message}
      </p>
    )
  );
}

interface Labelled {
  label: string;
  hint?: string;
  name?: string;
}

type Ties = { id: string; name?: string; "aria-describedby"?: string; "aria-invalid"?: true };

function Field({ label, hint, name, children }: Labelled & { children(ties: Ties): ReactNode }): ReactNode {
  const id = useId();
  const isWrong = name !== undefined && use(Fault)?.control.name === name;
  const notes = [isWrong && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, name, "aria-describedby": notes || undefined, "aria-invalid": isWrong || undefined })}
      <FieldError name={name} id={`${id}-fault`} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field label={label} hint={hint} name={rest.name}>
      {(ties) => <input autoComplete="off" {...ties} {...rest} />}
    </Field>
  );
}

export function Lines({
  label,
  hint,
  lines,
  ...rest
}: Labelled & { lines?: string[] } & ComponentProps<"textarea">): ReactNode {
  return (
    <Field label={label} hint={hint} name={rest.name}>
      {(ties) => (
        <textarea
          rows={3}
          defaultValue={lines?.join("\n")}
          spellCheck={false}
          autoCapitalize="off"
          {...ties}
          {...rest}
        />
      )}
    </Field>
  );
}

type SelectProps = Labelled & ComponentProps<"select"> & { options: [value: string, text: string][] };

export function Select({ label, hint, options, ...rest }: SelectProps): ReactNode {
  return (
    <Field label={label} hint={hint} name={rest.name}>
      {(ties) => (
        <select {...ties} {...rest}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** The config file names only what was filled in. */
export function filledIn<Fields extends object>(fields: Fields): Fields {
  const isBlank = (value: unknown): boolean => (Array.isArray(value) ? value.length === 0 : !value && value !== 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value))) as Fields;
}

interface FormFootProps {
  request: { error: Error | null; isPending: boolean };
  /** The words on its button. */
  children: ReactNode;
}

/** The end of a form that makes one request: what went wrong with it, and the button that sends it. */
export function FormFoot({ request, children }: FormFootProps): ReactNode {
  return (
    <>
      <FormError error={request.error} />
      <div className="form-foot">
        <Button type="submit" look="primary" isBusy={request.isPending}>
          {children}
        </Button>
      </div>
    </>
  );
}
