FROM python:3.13-slim-trixie
# Pictures need fonts for names in any script, and `decklog restore` needs pg_restore.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk postgresql-client \
    && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY domain /source/domain
COPY infra /source/infra
COPY services /source/services
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -rf /source \
    && useradd --create-home decklog
USER decklog
EXPOSE 8000
ENTRYPOINT ["decklog"]
CMD ["serve", "--host", "0.0.0.0"]
