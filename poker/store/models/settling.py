"""What the people of a home game owe each other. The site moves none of it."""

from sqlalchemy import CheckConstraint, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_currency import Currency


class PaymentRow(Base):
    """A line of a night's settle-up, written down as the night ends."""

    __tablename__ = "payments"
    __table_args__ = (
        CheckConstraint("amount > 0 AND typeof(amount) = 'integer'", name="whole_cents"),
        Index("ix_payments_of_night", "game_id", "night"),
        {"sqlite_autoincrement": True},  # so that a late tick cannot land on another payment
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    night: Mapped[int]
    payer_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    payee_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    amount: Mapped[int]
    currency: Mapped[Currency]
    is_sent: Mapped[bool] = mapped_column(server_default="0")
    is_received: Mapped[bool] = mapped_column(server_default="0")
    is_to_carry: Mapped[bool] = mapped_column(server_default="0")  # into the next settle-up
    carried_to: Mapped[int | None]  # the night whose payments have taken its place


class PayNoteRow(Base):
    """How someone likes to be paid. Each game has its own, as it has their name."""

    __tablename__ = "pay_notes"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    text: Mapped[str]
