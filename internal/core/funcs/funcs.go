// Package funcs tells function values apart, which Go's == cannot.
//
// Checks and finders are plain functions in the public API. To
// share calls the engine must know when two are the same, and to look inside
// its own combinators it must recognise them without calling an author's code.
package funcs

import (
	"context"
	"reflect"
	"runtime"
	"unsafe"
)

// ID is equal for two copies of one function value. Closures that were made
// separately differ, unless they capture nothing. An ID keeps its closure
// alive, so it is never reused.
type ID struct{ closure unsafe.Pointer }

// IDOf returns the ID of f, which must be a function.
func IDOf(f any) ID {
	fn := reflect.ValueOf(f)
	holder := reflect.New(fn.Type())
	holder.Elem().Set(fn)
	// A function value is a pointer to its closure. reflect only gives the
	// code's address, which all closures of one literal share.
	return ID{*(*unsafe.Pointer)(holder.UnsafePointer())}
}

// Seals recognises the functions that one of our constructors returns, and gets back
// the T that each was built from.
type Seals[T any] struct{ name string }

// SealsLike returns the Seals for functions with the same code as sample: closures of
// one literal, values of one method, or instances of one generic function.
func SealsLike[T any](sample any) Seals[T] { return Seals[T]{name(sample)} }

func name(f any) string { return runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name() }

// Open returns what f holds, if it is one of these functions. call must pass the
// context on to f. An author's function is never called.
func (s Seals[T]) Open(f any, call func(context.Context)) (held T, ok bool) {
	if name(f) != s.name {
		return held, false
	}
	p := &probe[T]{}
	call(p)
	return p.answer, true
}

type probe[T any] struct {
	context.Context
	answer T
}

// Answer gives v to Open if that is what passed ctx, in which case the caller must
// do nothing else.
func Answer[T any](ctx context.Context, v T) bool {
	p, ok := ctx.(*probe[T])
	if ok {
		p.answer = v
	}
	return ok
}
