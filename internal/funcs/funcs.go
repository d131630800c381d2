// Package funcs tells function values apart, which Go's == cannot.
//
// Checks, finders and CustomizeDiff are plain functions in the public API. To
// share calls the engine must know when two are the same, and to look inside
// its own combinators it must recognise them without calling an author's code.
package funcs

import (
	"context"
	"reflect"
	"runtime"
	"strconv"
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

// Name returns the name of f's code. All closures of one literal, all values
// of one method and all instances of a generic function share it.
func Name(f any) string { return code(f).Name() }

// Origin returns where a function was written, or the type of any other value.
// Unlike Name, it is the same for closures whose constructor was inlined.
func Origin(f any) string {
	if reflect.TypeOf(f).Kind() != reflect.Func {
		return reflect.TypeOf(f).String()
	}
	c := code(f)
	file, line := c.FileLine(c.Entry())
	return file + ":" + strconv.Itoa(line)
}

func code(f any) *runtime.Func { return runtime.FuncForPC(reflect.ValueOf(f).Pointer()) }

// Probe is a context that asks one of our own functions for the T that it was
// built from. Pass it only to a function recognised by its Name.
type Probe[T any] struct {
	context.Context
	Answer T
}

// Answer gives v to ctx if that is a Probe, in which case the caller must do
// nothing else.
func Answer[T any](ctx context.Context, v T) bool {
	p, ok := ctx.(*Probe[T])
	if ok {
		p.Answer = v
	}
	return ok
}
