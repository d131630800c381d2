package validation

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"

// AllOf runs every check, concurrently, and reports every finding.
func AllOf[T any](checks ...Check[T]) Check[T] {
	return seal[T](&check.Check{Op: check.OpAll, Parts: trees("AllOf", checks)})
}

// AnyOf tries the checks in order, stops at the first without an error, and keeps
// only that one's warnings. Put cheap checks first.
//
// If all reject the value, one error lists what each wanted. If one could not be
// answered, neither can AnyOf. With no checks it is the provider's bug.
func AnyOf[T any](checks ...Check[T]) Check[T] {
	if len(checks) == 0 {
		return seal[T](check.Mistake("AnyOf has no alternatives"))
	}
	return seal[T](&check.Check{Op: check.OpAnyOf, Parts: trees("AnyOf", checks)})
}

// Not passes what c rejects, and rejects with message what c passes. If c could
// not be answered, neither can Not.
func Not[T any](c Check[T], message string) Check[T] {
	return seal[T](check.Group(check.OpNot, message, c.tree("Not")))
}

// When runs then on the values that condition passes, and passes all others. If
// condition could not be answered, neither can When.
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

// Uncached runs c, and any look-up in it, afresh for each value, even if an equal
// one has been checked.
func Uncached[T any](c Check[T]) Check[T] {
	tree := check.Group(check.OpAll, "", c.tree("Uncached"))
	tree.Uncached = true
	return seal[T](tree)
}

// Describe returns c with a sentence that says what it checks, for [schema.Settings.Describe].
// Without one, only [Kind.Exists] and [Kind.Available] can say more than that there is a check.
func Describe[T any](sentence string, c Check[T]) Check[T] {
	tree := check.Group(check.OpAll, "", c.tree("Describe"))
	tree.Description = sentence
	return seal[T](tree)
}
