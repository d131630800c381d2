package schema

import (
	"sync"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// FieldReader is [sdk.FieldReader] for this package's FieldReadResult.
type FieldReader interface {
	ReadField([]string) (FieldReadResult, error)
}

// FieldReadResult is [sdk.FieldReadResult] for this package's Schema.
type FieldReadResult struct {
	Value          any
	ValueProcessed any
	Exists         bool
	Computed       bool
}

// ValueOrZero returns the value that was read or, without one, the zero value of s.
func (r *FieldReadResult) ValueOrZero(s *Schema) any {
	if r.Value == nil {
		return s.ZeroValue()
	}
	return r.Value
}

// MapFieldReader is [sdk.MapFieldReader] for this package's Schema.
type MapFieldReader struct {
	Map    MapReader
	Schema map[string]*Schema
}

// ReadField calls [sdk.MapFieldReader.ReadField].
func (r *MapFieldReader) ReadField(address []string) (FieldReadResult, error) {
	reader := sdk.MapFieldReader{Map: r.Map, Schema: lowerAddressed(r.Schema, address)}
	return liftResult(reader.ReadField(address))
}

// ConfigFieldReader is [sdk.ConfigFieldReader] for this package's Schema.
type ConfigFieldReader struct {
	Config *terraform.ResourceConfig
	Schema map[string]*Schema

	mu     sync.Mutex
	reader sdk.ConfigFieldReader // kept for its index of set elements
}

// ReadField calls [sdk.ConfigFieldReader.ReadField].
func (r *ConfigFieldReader) ReadField(address []string) (FieldReadResult, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reader.Config, r.reader.Schema = r.Config, lowerAddressed(r.Schema, address)
	return liftResult(r.reader.ReadField(address))
}

// DiffFieldReader is [sdk.DiffFieldReader] for this package's Schema.
type DiffFieldReader struct {
	Diff   *terraform.InstanceDiff
	Source FieldReader
	Schema map[string]*Schema

	reader sdk.DiffFieldReader // kept for its cache
}

// ReadField calls [sdk.DiffFieldReader.ReadField].
func (r *DiffFieldReader) ReadField(address []string) (FieldReadResult, error) {
	r.reader.Diff, r.reader.Source, r.reader.Schema = r.Diff, loweredReader{r.Source}, lowerAddressed(r.Schema, address)
	return liftResult(r.reader.ReadField(address))
}

// MultiLevelFieldReader is [sdk.MultiLevelFieldReader] for this package's FieldReader.
type MultiLevelFieldReader struct {
	Readers map[string]FieldReader
	Levels  []string
}

// ReadField calls [sdk.MultiLevelFieldReader.ReadField].
func (r *MultiLevelFieldReader) ReadField(address []string) (FieldReadResult, error) {
	return liftResult(r.lower().ReadField(address))
}

// ReadFieldExact calls [sdk.MultiLevelFieldReader.ReadFieldExact].
func (r *MultiLevelFieldReader) ReadFieldExact(address []string, level string) (FieldReadResult, error) {
	return liftResult(r.lower().ReadFieldExact(address, level))
}

// ReadFieldMerge calls [sdk.MultiLevelFieldReader.ReadFieldMerge].
func (r *MultiLevelFieldReader) ReadFieldMerge(address []string, level string) (FieldReadResult, error) {
	return liftResult(r.lower().ReadFieldMerge(address, level))
}

func (r *MultiLevelFieldReader) lower() *sdk.MultiLevelFieldReader {
	readers := make(map[string]sdk.FieldReader, len(r.Readers))
	for level, reader := range r.Readers {
		readers[level] = loweredReader{reader}
	}
	return &sdk.MultiLevelFieldReader{Readers: readers, Levels: r.Levels}
}

// MapFieldWriter is [sdk.MapFieldWriter] for this package's Schema.
type MapFieldWriter struct {
	Schema map[string]*Schema

	mu     sync.Mutex // guards writer.Schema
	writer sdk.MapFieldWriter
}

// Map calls [sdk.MapFieldWriter.Map].
func (w *MapFieldWriter) Map() map[string]string { return w.writer.Map() }

// WriteField calls [sdk.MapFieldWriter.WriteField].
func (w *MapFieldWriter) WriteField(addr []string, value any) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.writer.Schema = lowerAddressed(w.Schema, addr)
	return w.writer.WriteField(addr, value)
}

// lowerAddressed lowers only the attribute that address lies in, so that the
// cost of a call does not grow with the rest of the schema.
func lowerAddressed(m map[string]*Schema, address []string) map[string]*sdk.Schema {
	if len(address) == 0 {
		return lowerMap(m)
	}
	s, ok := m[address[0]]
	if !ok {
		return nil
	}
	return map[string]*sdk.Schema{address[0]: lowerSchema(s)}
}

type loweredReader struct{ reader FieldReader }

func (r loweredReader) ReadField(address []string) (sdk.FieldReadResult, error) {
	result, err := r.reader.ReadField(address)
	return sdk.FieldReadResult(result), err
}

func liftResult(result sdk.FieldReadResult, err error) (FieldReadResult, error) {
	return FieldReadResult(result), err
}
