import { type ReactNode, useId } from "react";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { type Entries, Form, FormError, Input, Lines } from "../../ui/form.js";
import { type Decision, type Label, useDecision } from "./labels.js";

interface DialogProps {
  onClose(): void;
}

export function AddDialog({ onClose }: DialogProps): ReactNode {
  return (
    <DecisionDialog
      title="Add a subject"
      verb="Add"
      decide={(entries) => ({ action: "add", label: entries.text("label"), terms: entries.list("terms", /[\n,]/) })}
      onClose={onClose}
    >
      <Input label="Name" name="label" required />
      <Lines
        label="Terms"
        hint="One a line. A document with any of them in its title, or repeated, has the subject. Without any, its name is the term."
        name="terms"
      />
    </DecisionDialog>
  );
}

export function RenameDialog({ label, onClose }: DialogProps & { label: string }): ReactNode {
  return (
    <DecisionDialog
      title={`Rename “${label}”`}
      verb="Rename"
      decide={(entries) => ({ action: "rename", label, to: entries.text("label") })}
      onClose={onClose}
    >
      <Input label="Name" hint="The old name still finds it." name="label" defaultValue={label} required />
    </DecisionDialog>
  );
}

export function MergeDialog({ label, labels, onClose }: DialogProps & { label: string; labels: Label[] }): ReactNode {
  const names = useId();
  return (
    <DecisionDialog
      title={`Merge “${label}”`}
      verb="Merge"
      decide={(entries) => ({ action: "merge", label, into: entries.text("label") })}
      onClose={onClose}
    >
      <Input
        label="Into"
        hint="The subject that stays. It takes over this one’s documents, and you can undo that there."
        name="label"
        list={names}
        required
      />
      <datalist id={names}>
        {labels.map((other) => other.label !== label && <option key={other.label} value={other.label} />)}
      </datalist>
    </DecisionDialog>
  );
}

interface DecisionDialogProps extends DialogProps {
  title: string;
  verb: string;
  decide(entries: Entries): Decision;
  /** The server lays the fault of a name at the field called "label". */
  children: ReactNode;
}

/** Ends on the subject that the decision leaves. */
function DecisionDialog({ title, verb, decide, onClose, children }: DecisionDialogProps): ReactNode {
  const view = useView();
  const decision = useDecision(true);
  // By the time of the answer this dialogue may be gone with its label, and `mutate` would then call nothing back.
  const submit = (decided: Decision): void => {
    decision.mutateAsync(decided).then(
      ({ label }) => {
        view.replace({ label: decided.into ?? label, show: view.parameters.show === "graph" ? "graph" : undefined });
        onClose();
      },
      () => undefined,
    );
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={(entries) => decision.isPending || submit(decide(entries))}>
        {children}
        <FormError error={decision.error} />
        <div className="form-foot">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" isBusy={decision.isPending}>
            {verb}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
