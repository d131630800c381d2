// Package funcs tells function values apart, which Go's == cannot.
//
// Checks and look-ups are plain functions in the public API. To share calls, the engine must know when
// two functions are the same. It must also recognise the functions that Preflight made, such as the
// result of AnyOf, without calling those of the provider's author.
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

// Seals recognises sealed functions. A sealed function is one that Preflight has built around a value
// of type T. Open gets that value back.
type Seals[T any] struct{ name string }

// SealsLike returns the Seals for functions with the same code as sample: closures of
// one literal, values of one method, or instances of one generic function.
func SealsLike[T any](sample any) Seals[T] { return Seals[T]{name(sample)} }

func name(f any) string { return runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name() }

// Open returns the value inside f, if f is one of these sealed functions. call must call f with the
// context that it is given. If f is any other function, it is not called.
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

// Answer is called first by a sealed function, with its value v. If Open is the caller, Answer hands it
// v and returns true. The sealed function must then return at once.
func Answer[T any](ctx context.Context, v T) bool {
	p, ok := ctx.(*probe[T])
	if ok {
		p.answer = v
	}
	return ok
}
