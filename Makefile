PYTHON_IN_VENV := .venv/bin/python

.PHONY: help demo test lint bench messages static

help:
	@echo "make demo [PORT=8000] [DATA_DIR=folder]  run a simulated school"
	@echo "make test                                run every test"
	@echo "make lint                                check the Python, the scripts and the styles"
	@echo "make bench NAME=name [FILE=data]         run one benchmark"
	@echo "make messages [LANGUAGES='de nl']        update and compile the translations"

demo: static
	@exec $(PYTHON_IN_VENV) -m mathgames demo $(if $(PORT),--port "$(PORT)") $(if $(DATA_DIR),--data-dir "$(DATA_DIR)")

test: .venv/.dev static
	@exec $(PYTHON_IN_VENV) -m scripts.run_tests

lint: .venv/.dev node_modules/.installed
	$(PYTHON_IN_VENV) -m ruff check .
	$(PYTHON_IN_VENV) -m ruff format --check .
	$(PYTHON_IN_VENV) -m mypy
	.venv/bin/lint-imports
	npm run --silent lint
	$(PYTHON_IN_VENV) -m scripts.released_names

bench: .venv/.dev static
	@test -n "$(NAME)" && test -f "benchmarks/$(NAME).py" -o -f "benchmarks/$(NAME)/__main__.py" || \
		{ echo "Give NAME= the name of a benchmark in benchmarks/." >&2; exit 2; }
	@exec $(PYTHON_IN_VENV) -m benchmarks.$(NAME) $(if $(FILE),"$(FILE)")

messages: .venv/.runtime
	@exec $(PYTHON_IN_VENV) -m scripts.translations $(LANGUAGES)

static: .venv/.runtime
	@$(PYTHON_IN_VENV) -m mathgames.core.static_build

.venv/.runtime: pyproject.toml requirements.txt
	@scripts/install --requirement requirements.txt --editable .
	@touch $@

.venv/.dev: .venv/.runtime requirements-dev.txt
	@scripts/install --requirement requirements-dev.txt
	@touch $@

node_modules/.installed: package-lock.json | .venv/.runtime
	@$(PYTHON_IN_VENV) -m scripts.programs
