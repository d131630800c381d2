package outcome

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"syscall"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Some failures have no type, or none that can be named here: it is unexported, or its package would be
// a dependency. They are known by their type's name or by their whole text. A part of a text proves
// nothing, since it may quote the user's value.
var (
	transportType = regexp.MustCompile(`^\*?(http\.http2|http2\.)(StreamError|GoAwayError|ConnectionError|connError)$|^\*retry\.TimeoutError$`)
	transportText = regexp.MustCompile(`^(rate: Wait\(n=\d+\) would exceed context deadline|net/http: request canceled|` +
		`http2: client connection (lost|force closed via ClientConn\.Close))$`)
	// badURLText is why net/http refuses to send a request to a URL.
	badURLText = regexp.MustCompile(`^(unsupported protocol scheme ".*"|http: no Host in request URL)$`)
)

// isTransport reports whether err itself, not an error inside it, is known to mean that a request did not
// get through. Any error that parsing a value can give is not. That includes io.EOF and
// io.ErrUnexpectedEOF, which decoders return, and some that implement net.Error.
func isTransport(err error) bool {
	switch e := err.(type) { //nolint:errorlint // Of walks the tree
	case *url.Error:
		return e.Op != "parse" && !isBadAddress(e.Err)
	case *net.OpError:
		return !isBadAddress(e.Err)
	case *net.DNSError: // without a server, the resolver has refused the text itself
		return !e.IsNotFound && (e.Server != "" || e.Temporary())
	case syscall.Errno:
		return e == syscall.ECONNREFUSED || e == syscall.ECONNRESET || e == syscall.ECONNABORTED || e == syscall.EPIPE ||
			e == syscall.EHOSTUNREACH || e == syscall.ENETUNREACH || e.Timeout()
	case interface{ GRPCStatus() *status.Status }:
		code := e.GRPCStatus().Code()
		return code == codes.Unavailable || code == codes.DeadlineExceeded || code == codes.Canceled
	case awsError:
		code := e.Code()
		if code == "SerializationError" { // the response was cut short
			return errors.Is(e.OrigErr(), io.EOF) || errors.Is(e.OrigErr(), io.ErrUnexpectedEOF)
		}
		return code == "RequestError" || code == "RequestCanceled" || code == "ResponseTimeout" || code == "ReadError"
	case interface{ Timeout() bool }:
		return e.Timeout()
	}
	switch err { //nolint:errorlint // as above
	case context.Canceled, net.ErrClosed, driver.ErrBadConn, http.ErrHandlerTimeout:
		return true
	}
	return transportType.MatchString(reflect.TypeOf(err).String()) || transportText.MatchString(err.Error())
}

// isBadAddress reports whether a client sent nothing because its URL or address is malformed.
func isBadAddress(err error) bool {
	var address *net.AddrError
	var parse *net.ParseError
	var network net.UnknownNetworkError
	return errors.As(err, &address) || errors.As(err, &parse) || errors.As(err, &network) ||
		err != nil && badURLText.MatchString(err.Error())
}

// awsError is an error of aws-sdk-go v1, which has no Unwrap.
type awsError interface {
	Code() string
	OrigErr() error
}
