# A program looks for the import helper beside itself.
file(CREATE_LINK ../glaise-import ${PROJECT_BINARY_DIR}/tests/glaise-import SYMBOLIC)
