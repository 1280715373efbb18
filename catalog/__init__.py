from catalog import renamed

renamed.install()
