description: A made-up maker of outdoor goods, and the shops that buy from it.
access: {Everyone: view}
