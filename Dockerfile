FROM python:3.13-slim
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
