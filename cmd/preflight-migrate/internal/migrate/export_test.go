package migrate

const OurVersion = ourVersion
