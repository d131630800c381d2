package validation

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"

// AllOf runs every check, concurrently, and reports every finding.
func AllOf[T any](checks ...Check[T]) Check[T] {
	return seal[T](&check.Check{Op: check.OpAll, Parts: trees("AllOf", checks)})
}

// AnyOf tries the checks in order, stops at the first without an error, and keeps
// only that one's warnings. Put cheap checks first.
//
// If all reject the value, one error lists their reasons. If none passes and one got no answer from the
// API, the value counts as not checked. AnyOf with no checks is reported as a bug in the provider.
func AnyOf[T any](checks ...Check[T]) Check[T] {
	if len(checks) == 0 {
		return seal[T](check.Mistake("AnyOf has no alternatives"))
	}
	return seal[T](&check.Check{Op: check.OpAnyOf, Parts: trees("AnyOf", checks)})
}

// Not passes a value that c rejects. It rejects a value that c passes, with the message. If c gets no
// answer from the API, the value counts as not checked.
func Not[T any](c Check[T], message string) Check[T] {
	return seal[T](check.Group(check.OpNot, message, c.tree("Not")))
}

// When runs the check then on each value that passes condition. All other values pass. If condition
// gets no answer from the API, the value counts as not checked.
func When[T any](condition, then Check[T]) Check[T] {
	return seal[T](check.Group(check.OpWhen, "", condition.tree("When"), then.tree("When")))
}

// Always runs c on every plan, even if the value has not changed. Its errors then
// also block unrelated updates and `terraform destroy`, so it suits warnings best.
func Always[T any](c Check[T]) Check[T] {
	tree := check.Group(check.OpAll, "", c.tree("Always"))
	tree.Always = true
	return seal[T](tree)
}

// Uncached runs c for each value, even if an equal one has been checked. The look-ups inside c are not
// cached either.
func Uncached[T any](c Check[T]) Check[T] {
	tree := check.Group(check.OpAll, "", c.tree("Uncached"))
	tree.Uncached = true
	return seal[T](tree)
}

// Describe returns c with a sentence that says what it checks, for [schema.Settings.Describe].
// [Kind.Exists] and [Kind.Available] have such a sentence already. For any other check without one, the
// description says only that the attribute is checked.
func Describe[T any](sentence string, c Check[T]) Check[T] {
	tree := check.Group(check.OpAll, "", c.tree("Describe"))
	tree.Description = sentence
	return seal[T](tree)
}
