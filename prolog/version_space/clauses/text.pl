:- module(vs_clause_text,
          [ clause_term/2,              % ?Clause, ?Term
            clause_text/2,              % +Term, -Text
            atom_text/2,                % +Atom, -Text
            declaration_text/2          % +Declaration, -Text
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).

/** <module> Clauses as terms, and as text that any SWI-Prolog reads, whatever its operators */

%!  clause_term(?Clause, ?Term) is det.
%
%   Clause is Atom-Goals, and Term is the same as Prolog writes it.

clause_term(Atom-Goals, Term) :-
    (   nonvar(Term)
    ->  (   Term = (Atom :- Body)
        ->  phrase(conjuncts(Body), Goals)
        ;   Atom-Goals = Term-[]
        )
    ;   Goals = [First|Others]
    ->  conjunction(Others, First, Body),
        Term = (Atom :- Body)
    ;   Term = Atom
    ).

conjuncts(Body) -->
    { must_be(callable, Body) },
    (   { Body = (One, Other) }
    ->  conjuncts(One),
        conjuncts(Other)
    ;   { Body == true }
    ->  []
    ;   [Body]
    ).

conjunction([], Goal, Goal).
conjunction([Next|Goals], Goal, (Goal, Rest)) :-
    conjunction(Goals, Next, Rest).

%!  clause_text(+Term, -Text:string) is det.

clause_text(Term, Text) :-
    clause_term(Atom-Goals, Term),
    term_variables(Atom-Goals, Variables),
    term_singletons(Atom-Goals, Singletons),
    foldl(named(Singletons), Variables, Names, 0, _),
    maplist(written(Names, system), [Atom|Goals], [Head|Written]),
    (   Written == []
    ->  Open = Head
    ;   atomic_list_concat(Written, ', ', Body),
        atomics_to_string([Head, ' :- ', Body], Open)
    ),
    (   sub_atom(Open, _, 1, 0, Last),
        sub_atom('#$&*+-./:<=>?@\\^~', _, 1, _, Last)
    ->  string_concat(Open, " .", Text)
    ;   string_concat(Open, ".", Text)
    ).

named(Singletons, Variable, Name=Variable, Count0, Count) :-
    (   member(Singleton, Singletons),
        Singleton == Variable
    ->  Name = '_',
        Count = Count0
    ;   format(atom(Name), "~W", ['$VAR'(Count0), [numbervars(true)]]),
        Count is Count0 + 1
    ).

written(Names, Module, Term, Text) :-
    Options = [quoted(true), spacing(next_argument), priority(999), module(Module)],
    format(string(Text), "~W", [Term, [variable_names(Names)|Options]]).

%!  atom_text(+Atom, -Text:string) is det.

atom_text(Atom, Text) :-
    written([], system, Atom, Text).

:- op(200, fy, [#, ?]).

%!  declaration_text(+Declaration, -Text:string) is det.
%
%   Text is the directive for a modeh/1 or modeb/1 term.

declaration_text(Declaration, Text) :-
    Declaration =.. [Name, Mode],
    written([], vs_clause_text, Mode, Written),
    format(string(Text), ":- ~w(*, ~w).", [Name, Written]).
