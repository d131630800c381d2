package eval

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file has the wording for what only the configuration's files show.

// InDoubt turns an objection into a provisional warning. name is the address of a resource that may put
// it right. If unread is set, it is a part of the configuration, and unread says why that was not read.
func InDoubt(f outcome.Finding, name, unread string) outcome.Finding {
	f.Kind, f.Provisional = outcome.Unsure, true
	return withDoubt(f, words.Sprintf("This is only a warning, because %s. The apply checks again.", mayPutRight(name, unread)))
}

// DespiteDoubt tells why an objection to a replacement stands. Its arguments are those of [InDoubt].
func DespiteDoubt(f outcome.Finding, name, unread string) outcome.Finding {
	return withDoubt(f, words.Sprintf("%s, but the old object would be destroyed before the apply could check again. "+
		"If it really does, apply it first with -target, or skip this check.", mayPutRight(name, unread)))
}

func mayPutRight(name, unread string) words.Text {
	// An address is no secret, even if its label is also a secret value.
	if unread != "" {
		return words.Sprintf("%s %s, and may have something that puts this right", words.Own(name), words.Own(unread))
	}
	return words.Sprintf("%s may put that right first", words.Own(name))
}

func withDoubt(f outcome.Finding, doubt words.Text) outcome.Finding {
	if o, ok := f.Origin.(*origin); ok && o.check.Op == check.OpExists && o.scope.reword == nil {
		f.Detail = words.Text{} // it asks for a reference, which the block may well have
	}
	f.Detail = words.Join("\n", f.Detail, doubt)
	return f
}

// DestroyedFirst is added to a doubt about a resource that is replaced.
var DestroyedFirst = words.Own("By then it may have destroyed the old object. To be safe, apply the other change first, with -target.")

func nameKept(object words.Text) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Warned,
		Code:    outcome.NameKept,
		Message: words.Sprintf("%s is replaced under the same name", object),
		Detail: words.Own("With create_before_destroy, the old object still has the name when the new one is created, so the apply will fail. " +
			"Change the name too, or remove that setting."),
	}
}
