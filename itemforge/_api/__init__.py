"""The Python interface. What the command line says on standard error goes to the logger `itemforge`."""

from itemforge._api.bank import Solution as Solution
from itemforge._api.bank import Status as Status
from itemforge._api.bank import generate as generate
from itemforge._api.bank import import_items as import_items
from itemforge._api.bank import load as load
from itemforge._api.bank import save as save
from itemforge._api.bank import solve as solve
from itemforge._api.bank import status as status
from itemforge._api.bank import validate as validate
from itemforge._api.notebook import Results as Results
from itemforge._api.notebook import Table as Table
from itemforge._api.study import analyse as analyse
from itemforge._api.study import export as export
from itemforge._api.study import report as report
from itemforge._api.study import run as run
from itemforge._api.study import score as score
from itemforge.authoring.validation.findings import Finding as Finding
from itemforge.authoring.validation.findings import Report as Report
from itemforge.bank.item import Answer as Answer
from itemforge.bank.item import Item as Item
from itemforge.bank.item import Origin as Origin
from itemforge.errors import ItemforgeError as ItemforgeError
from itemforge.evaluation.scoring.scored import Scored as Scored
