package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// filter makes the text from outside in one verdict safe to show.
type filter struct {
	redact func(text, public string) string
	// public is the checked value, if that is a string and no secret.
	public    string
	documents *strings.Replacer
}

var noDocuments = strings.NewReplacer()

// filters returns a function that gives the filter for each of the resource's verdicts.
func (r Report) filters() func(Verdict) filter {
	own, documents := r.Secrets.Redactor(), map[*value.Value]*strings.Replacer{}
	return func(v Verdict) filter {
		f := filter{redact: func(text, public string) string {
			if others := r.othersIn(text, v); len(others) > 0 {
				return others.With(r.Secrets).Redactor()(text, public)
			}
			return own(text, public)
		}}
		if v.Kind == outcome.Passed { // it has no message
			f.documents = noDocuments
			return f
		}
		if v.At.Shape.Type == value.String && !v.At.Shape.Secret && v.At.State == value.Known && r.Secrets[v.At.Text()] == "" {
			f.public = v.At.Text()
		}
		root := v.At.Root()
		if documents[root] == nil {
			documents[root] = withoutDocuments(root, r.Prior)
		}
		f.documents = documents[root]
		return f
	}
}

// othersIn returns the secrets of other resources that a text about the verdict may quote. The failure
// of a shared request may quote any. Other texts have one only if a reference has carried it here, and
// a short one is then more likely to be an equal word. That is not so if it is all of the text, as a value
// in our own wording is, nor for a rule that is shown other resources.
func (r Report) othersIn(text string, v Verdict) secret.Set {
	others := r.Quoted(text)
	judged := v.Kind == outcome.Passed || v.Kind == outcome.Warned || v.Kind == outcome.Rejected
	unrelated := judged && (v.Origin == nil || !v.Origin.SeesOthers())
	maps.DeleteFunc(others, func(other, _ string) bool {
		isAll := text == other || text == strconv.Quote(other)
		return r.Secrets[other] != "" || unrelated && len(other) < secret.Short && !isAll
	})
	return others
}

func said(v Verdict) words.Text {
	return words.Join("\n", append(slices.Clip(v.Alternatives), v.Message)...)
}

// safe returns text without secrets, documents or control characters, and at most that long.
func (f filter) safe(text string, most int) string {
	return clean(f.redact(f.documents.Replace(text), f.public), most)
}

func (f filter) show(text words.Text, most int) string {
	return text.MapOutside(func(outside string) string { return f.safe(outside, most) }).String()
}

// hidesSecretIn reports whether the text quotes a secret.
func (f filter) hidesSecretIn(text words.Text) bool {
	return text.MapOutside(func(outside string) string { return f.redact(outside, f.public) }).String() != text.String()
}

// A string is a document if it is longer than maxName, or has several lines and is longer than maxLines.
const (
	maxName  = 300
	maxLines = 80
)

// withoutDocuments returns a replacer that leaves the documents in the roots out of a text. A check may
// quote the value that it judges, and a job file or a manifest would bury the message. A root may be nil.
func withoutDocuments(roots ...*value.Value) *strings.Replacer {
	var pairs []string
	for _, root := range roots {
		if root == nil {
			continue
		}
		for v := range root.All() {
			text, _ := v.Raw.(string)
			if v.Shape.Secret || len(text) <= maxLines || len(text) <= maxName && !strings.Contains(text, "\n") {
				continue
			}
			short, quoted := fmt.Sprintf("(a document; %d bytes left out)", len(text)), strconv.Quote(text)
			inJSON, _ := json.Marshal(text) // a string always encodes
			for _, form := range []string{text, quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]), cmp.Or(strings.TrimSpace(text), text)} {
				pairs = append(pairs, form, short)
			}
		}
	}
	return strings.NewReplacer(pairs...)
}
