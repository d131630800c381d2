data "example_instance_types" "sound" {
  zone = "north-a"
}

data "example_instance_types" "wrong" {
  zone = "nroth-a" # error: zone "nroth-a" ... "north-a"
}
