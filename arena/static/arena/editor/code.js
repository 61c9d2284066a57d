// CodeMirror, set up for Python. It lives in a shadow root, where its styles are adopted sheets:
// elsewhere it would add a <style>, which the content policy forbids.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory, redo, undo } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COMMANDS = { undo, redo, indent: indentMore, outdent: indentLess, find: openSearchPanel };

// The colours are variables, in editor.css and theme.css, so they follow light and dark.
const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: [tags.string, tags.escape], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-constant)" },
  { tag: tags.comment, color: "var(--ink-quiet)", fontStyle: "italic" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.meta], color: "var(--code-function)" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], color: "var(--code-function)", fontWeight: "600" },
]);

const tint = (colour, percent) => `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;
const field = { border: "1px solid var(--line-strong)", borderRadius: "0.3rem", background: "var(--surface)", color: "inherit", font: "inherit" };
const look = EditorView.theme({
  "&": { height: "100%", color: "var(--ink-strong)" },
  "&.cm-focused": { outline: "none" }, // the frame around it shows the focus
  ".cm-scroller": { fontFamily: "var(--pico-font-family-monospace)", lineHeight: "1.55" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "currentColor" },
  ".cm-line": { "--hang": "min(var(--indent, 0ch) + 2ch, 45cqw)", paddingLeft: "calc(var(--hang) + 6px)", textIndent: "calc(-1 * var(--hang))" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--ink-quiet)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.4em 0 0.7em" },
  "&.cm-editor .cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: tint("ink", 6) },
  "&.cm-editor .cm-scroller .cm-mistaken": { background: "var(--bad)" },
  // Not a widget: one under the last line breaks the browser's own Select All.
  ".cm-mistaken::after": {
    content: "attr(data-message)", display: "block", margin: "0 0 0 calc(-6px - var(--hang))", padding: "0.3rem 0.6rem", borderLeft: "3px solid",
    color: "var(--bad-ink)", textIndent: "0", overflowWrap: "anywhere",
  },
  ".cm-specialChar": { color: "var(--bad-ink)" },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: tint("link", 18) },
  "&.cm-editor .cm-searchMatch": { background: "var(--fair)" },
  ".cm-searchMatch-selected": { outline: "2px solid var(--fair-ink)" },
  ".cm-panels, .cm-tooltip": { borderColor: "var(--line)", background: "var(--page)", color: "var(--ink)" },
  ".cm-panel.cm-search [name=select]": { display: "none" }, // there is only one cursor
  ".cm-panel.cm-search label": { display: "inline-block", fontSize: "inherit" },
  ".cm-panel.cm-search [name=close]": { width: "1.75rem", height: "1.75rem", color: "inherit" },
  ".cm-textfield, .cm-button, .cm-button:active": field,
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--button)", color: "#fff" },
});

// The marked line and its message. They move with the line, and go once it is edited.
const setMistake = StateEffect.define();
const mistake = StateField.define({
  create: () => null,
  update(marked, change) {
    const given = change.effects.find((effect) => effect.is(setMistake));
    if (given) return given.value;
    if (!marked || !change.docChanged) return marked;
    const line = change.startState.doc.lineAt(marked.at);
    return change.changes.touchesRange(line.from, line.to) ? null : { ...marked, at: change.changes.mapPos(marked.at) };
  },
  provide: (self) => EditorView.decorations.compute([self], (state) => {
    const marked = state.field(self);
    if (!marked) return Decoration.none;
    const line = Decoration.line({ class: "cm-mistaken", attributes: { "data-message": marked.message } });
    return Decoration.set(line.range(state.doc.lineAt(marked.at).from));
  }),
});

// Tab indents only for someone who is working in the code. On the way through the page, and after
// Escape, it moves the focus as everywhere else.
function tabWithoutATrap() {
  let isWorking = false;
  const whileWorking = (command) => (view) => isWorking && command(view);
  return [
    EditorView.domEventObservers({
      blur: () => { isWorking &&= !document.hasFocus(); }, // another window is only a pause
      mousedown: () => { isWorking = true; },
      keydown: ({ key }) => { if (key !== "Tab" && key !== "Shift") isWorking = key !== "Escape"; },
    }),
    keymap.of([{ key: "Tab", run: whileWorking((view) => acceptCompletion(view) || indentMore(view)), shift: whileWorking(indentLess) }]),
  ];
}

// Left to type over a selection itself, Chromium makes an inline style, which the policy reports.
const typingOverASelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data) return false;
    document.dispatchEvent(new Event("selectionchange")); // the browser's own may still be on its way
    const { from, to } = view.state.selection.main;
    if (from === to) return false;
    const typed = () => view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    if (!view.state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, data, typed))) view.dispatch(typed());
    return true;
  },
});

// A long line wraps, and goes on further in than it began, so that Python's blocks still show.
const indents = new MatchDecorator({
  regexp: /^ +/g,
  decorate: (add, from, to) => add(from, from, Decoration.line({ attributes: { style: `--indent: ${to - from}ch` } })),
});
const wrapping = ViewPlugin.define((view) => ({
  lines: indents.createDeco(view),
  update(change) { this.lines = indents.updateDeco(change, this.lines); },
}), { decorations: ({ lines }) => lines, provide: () => EditorView.lineWrapping });

function completeView(attributes) {
  return pythonLanguage.data.of({
    autocomplete(context) {
      const typed = context.matchBefore(/\bview\.\w*/);
      return typed && { from: typed.from + "view.".length, options: attributes().map((label) => ({ label })), validFor: /^\w*$/ };
    },
  });
}

// Puts an editor into `host`. `onChange` is given its text, and `viewAttributes` names what follows "view.".
export function mountCode(host, { text, label, describedBy, onChange, viewAttributes }) {
  const root = host.attachShadow({ mode: "open" });
  const extensions = [
    history(), lineNumbers(), highlightActiveLine(), highlightSelectionMatches(), search({ top: true }),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }), // a pasted non-breaking space is not Python
    python(), indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets(),
    autocompletion({ icons: false }), completeView(viewAttributes),
    syntaxHighlighting(colours), look, wrapping, mistake, typingOverASelection, tabWithoutATrap(),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
    // An id cannot be referred to from inside a shadow root, so these are given as words.
    EditorView.contentAttributes.of({ "aria-label": label, "aria-description": describedBy.textContent, tabindex: "0" }),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
  ];
  const view = new EditorView({ doc: text, extensions, parent: root, root });

  return {
    focus: () => view.focus(),
    // Changes the text, as one step that can be undone.
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      if (insert !== view.state.doc.toString()) view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    // Shows other code, from which Undo does not lead back.
    open: (doc) => view.setState(EditorState.create({ doc, extensions })),
    run(command) {
      view.focus();
      COMMANDS[command](view);
    },
    // Marks `{ line, message }` and puts the cursor there, or with null, takes the mark away.
    mark(found) {
      if (!found || found.line < 1 || found.line > view.state.doc.lines) return view.dispatch({ effects: setMistake.of(null) });
      const { from, text: code } = view.state.doc.line(found.line);
      view.dispatch({
        selection: { anchor: from + code.search(/\S|$/) },
        effects: [setMistake.of({ at: from, message: found.message }), EditorView.announce.of(`Line ${found.line}: ${found.message}`)],
      });
      // Only the code scrolls. The page stays on whatever reported the error.
      view.requestMeasure({
        read: () => view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 3,
        write: (top) => view.scrollDOM.scrollTo({ top }),
      });
    },
  };
}
