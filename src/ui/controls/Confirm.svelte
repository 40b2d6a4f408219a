<!-- @component A button for something that cannot be undone, so it asks first. -->
<script lang="ts">
  interface Props {
    label: string;
    question: string;
    consequence: string;
    /** The labels of the two answers. */
    no: string;
    yes: string;
    quiet?: boolean;
    disabled?: boolean;
    onconfirm(): void;
  }

  let { label, question, consequence, no, yes, quiet = false, disabled = false, onconfirm }: Props = $props();

  let dialog: HTMLDialogElement;
  const id = $props.id();
</script>

<button class={{ quiet }} {disabled} onclick={() => dialog.showModal()}>{label}</button>
<dialog class="card" aria-labelledby={id} bind:this={dialog}>
  <form class="stack" method="dialog">
    <h2 {id}>{question}</h2>
    <p>{consequence}</p>
    <div class="row">
      <button>{no}</button>
      <button class="primary" onclick={() => onconfirm()}>{yes}</button>
    </div>
  </form>
</dialog>
