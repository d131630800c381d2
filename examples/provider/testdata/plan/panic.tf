resource "probe_values" "panics" {
  text = "panic" # error: on purpose ... text ... bug
  flag = true    # error: saw bool(true)
}

resource "terraform_data" "first" {}

resource "probe_values" "survives" {
  text       = "alive" # error: saw string(alive)
  depends_on = [terraform_data.first]
}
